import type { Framework } from "../framework";
import type { Condition, Operands } from "../schema";
import { actionExample } from "./example";

const BUILDS_ANY_TYPE =
  "{BinaryFormatter,SoapFormatter,LosFormatter,ObjectStateFormatter,NetDataContractSerializer,IFormatter,MessagePackSerializer.Typeless}";
const READS_TYPE_NAMES = "TypeNameHandling.{All,Auto,Objects,Arrays}";

/** Since .NET Framework 4.5.2, XML classes fetch nothing unless they are given a resolver. */
function resolves(argument: Operands): Condition {
  return { argument, field: "XmlResolver", api: "XmlUrlResolver" };
}

export const serialization: Framework = {
  name: ".NET's serialisers and XML",
  sinks: [
    { api: `{${BUILDS_ANY_TYPE}.{*Deserialize*,ReadObject},XamlReader.{Load,Parse}}`, kind: "deserialization" },
    {
      api: "JsonConvert.{DeserializeObject,PopulateObject}",
      kind: "deserialization",
      when: [{ argument: "last", field: "TypeNameHandling", api: READS_TYPE_NAMES }],
    },
    {
      api: "JsonSerializer.Deserialize",
      kind: "deserialization",
      when: [{ argument: "receiver", field: "TypeNameHandling", api: READS_TYPE_NAMES }],
    },
    {
      api: "JavaScriptSerializer.Deserialize*",
      kind: "deserialization",
      when: [{ argument: "receiver", api: "SimpleTypeResolver" }],
    },
    { api: "{XmlSerializer,DataContractSerializer,DataContractJsonSerializer}", kind: "deserialization" },
    { api: "XmlDocument.{Load,LoadXml}", kind: "xml", when: [resolves("receiver")] },
    {
      api: "XmlReader.Create",
      kind: "xml",
      when: [{ argument: 1, field: "DtdProcessing", api: "DtdProcessing.Parse" }, resolves(1)],
    },
    { api: "XmlTextReader.Read*", kind: "xml", argument: "receiver", when: [resolves("receiver")] },
    {
      api: "XmlTextReader.Read*",
      kind: "xml",
      argument: "receiver",
      uncertain: true,
      when: [{ argument: "receiver", field: "DtdProcessing", api: "DtdProcessing.Parse" }],
    },
    { api: "XslCompiledTransform.Load", kind: "code", from: ["input"], uncertain: true },
    {
      api: "{**.{SelectNodes,SelectSingleNode,XPathSelectElement{,s},XPathEvaluate},XPathExpression.Compile}",
      kind: "xpath",
    },
    { api: "{XPathNavigator,**.CreateNavigator}.{Select,Evaluate,Compile}", kind: "xpath" },
  ],
  behaviours: [
    // The serialiser goes by the name of its resolver too, which its sink looks for.
    { api: "JavaScriptSerializer", does: "receiver", subject: 0 },
    {
      api: "{JsonConvert.DeserializeObject,JsonSerializer.Deserialize*,{JObject,JToken,JsonNode,JsonDocument,XDocument,XElement}.Parse}",
      does: "parse",
    },
    { api: "{XmlTextReader,XmlReader.Create,JsonTextReader,Type.GetType}", does: "convert" },
    { api: "XmlDocument.{Load,LoadXml}", does: "nothing" },
  ],
  sanitizers: [{ api: "JsonSerializer.Serialize", for: ["html"] }],
  checks: [
    { api: `{${BUILDS_ANY_TYPE}.*Deserialize*,SimpleTypeResolver}`, rule: "unsafe-deserialization", uncertain: true },
    {
      api: "~TypeNameHandling",
      assigned: true,
      rule: "unsafe-deserialization",
      when: [{ api: "TypeNameHandling.All" }],
      uncertain: true,
    },
    {
      api: "~SerializerSettings.TypeNameHandling",
      assigned: true,
      rule: "unsafe-deserialization",
      when: [{ api: READS_TYPE_NAMES }],
      uncertain: true,
    },
  ],
  examples: [
    actionExample(
      "unsafe-deserialization",
      "string state",
      "var settings = new JsonSerializerSettings { TypeNameHandling = TypeNameHandling.All };\nreturn Ok(JsonConvert.DeserializeObject(state, settings));",
      "return Ok(JsonConvert.DeserializeObject<Cart>(state));",
    ),
    actionExample(
      "xxe",
      "string xml",
      "var document = new XmlDocument { XmlResolver = new XmlUrlResolver() };\ndocument.LoadXml(xml);",
      "var document = new XmlDocument { XmlResolver = null };\ndocument.LoadXml(xml);",
    ),
    actionExample(
      "xpath-injection",
      "string id",
      'return Ok(Library.Books.SelectSingleNode("//book[@id=" + id + "]"));',
      'if (!int.TryParse(id, out var number)) return NotFound();\nreturn Ok(Library.Books.SelectSingleNode("//book[@id=" + number + "]"));',
    ),
  ],
};
