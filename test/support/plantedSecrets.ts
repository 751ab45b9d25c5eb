// Files with a secret in them, in each of the forms in which people write one.
import fc from "fast-check";

export interface PlantedSecret {
  path: string;
  text: string;
  /** As it is written in the text. */
  secret: string;
  /** The pieces of the secret, none of which may be left in anything that is masked. */
  parts: string[];
}

/**
 * A path and its text. `§` is a secret of letters and digits, and `¶` one that may have punctuation too. Two of them in
 * a text are the pieces of one secret. `·` is optional space, and `→` a level of indentation.
 */
export type SecretForm = readonly [path: string, template: string];

const inFile = (path: string, templates: string[], wrap = (line: string) => line): SecretForm[] =>
  templates.map((template) => [path, `${wrap(template)}\n`]);

export const SECRET_FORMS: readonly SecretForm[] = [
  ...inFile("src/settings.js", [
    'const password·=·"¶";',
    "const options = { apiKey:·'¶', retries: 3 };",
    "const clientSecret·=·`§`;",
    'const dbPassword =\n→"¶";',
    'const key = process.env.JWT_SECRET·||·"¶";',
    'const jwtSecret = process.env.SIGNER ?? "¶";',
    'const encryptionKey = Buffer.from("¶");',
    'const secret = "§" +\n→"§";',
    'const password = "§\\"§";',
    'const body = "{\\"password\\":·\\"§\\"}";',
    'if (req.body.password·===·"¶") admit();',
    'headers.set("X-Api-Key",·"¶");',
    'fetch(url, { headers: { Authorization: "Bearer §" } });',
    'fetch("https://api.depot.io/v1/orders?limit=5&access_token=§&page=2");',
    'connect("mongodb+srv://depot:§@cluster.depot.io/orders");',
    'spawn("deploy", ["--password",·"¶"]);',
    'const STRIPE_KEY = "§§";',
    "const db = new Sequelize('orders',·'depot',·'¶');",
    "const db = new Sequelize(process.env.DB || 'orders', userOf(site), '¶');",
    "const login = Buffer.from('depot:¶').toString('base64');",
    "const login = Buffer.from('depot:¶', 'utf8').toString('base64');",
    "const header = `Basic ${btoa('depot:¶')}`;",
    "const [user,·password]·=·['depot',·'¶'];",
  ]),
  ...inFile("src/settings.ts", [
    'const apiKey:·string | undefined =·"¶";',
    'class Mailer {\n→private readonly smtpPass: string = "¶";\n}',
  ]),
  ...inFile("app/settings.py", [
    'DB_PASSWORD·=·"¶"',
    'SECRET_KEY·=·r"¶"',
    "SECRET_KEY·=·b'¶'",
    'password: Optional[str] = "¶"',
    'PASSWORD·=·"§\'§"',
    'PASSWORD·=·"""¶"""',
    "API_TOKEN = '''\n§\n'''",
    'SECRET_KEY = (\n→"§"\n→"§"\n)',
    'app.config["SECRET_KEY"]·=·"¶"',
    'key = os.environ.get("SECRET_KEY",·"¶")',
    'password = os.getenv("DB_LOGIN",·"¶")',
    'connect(user="depot", password·=·"¶")',
    'connect("host=db.depot.io user=depot password=§ dbname=orders")',
    'requests.get(url, auth=("depot",·"¶"))',
    'smtp.login(user,·"¶")',
    'DB_PASSWORD_PROD = "¶"',
    "user,·password·=·'depot',·'¶'",
    "self.password, self.user = ('¶', 'depot')",
    "host, api_key, port = find_host(), '¶', 443",
    'login = base64.b64encode(b"depot:¶")',
    'client.setopt(pycurl.USERPWD,·"depot:¶")',
    'ftplib.FTP("files.depot.io", "depot",·"¶")',
    'pkcs12.load_key_and_certificates(data,·b"¶")',
  ]),
  ...inFile(
    "src/main/java/depot/Login.java",
    [
      'String password·=·"¶";',
      'char[] password = "¶".toCharArray();',
      'source.setPassword(·"¶"·);',
      'settings.put("password",·"¶");',
      'settings.setProperty("mail.smtp.password",·"¶");',
      'Client.builder()\n→→→.apiKey("¶")\n→→→.build();',
      'if ("¶".equals(password)) admit();',
      'String token = """\n→→→§\n→→→""";',
      'open("jdbc:mysql://db.depot.io/orders?user=depot&password=§");',
      'open("jdbc:oracle:thin:depot/§@db.depot.io:1521:orders");',
      'DriverManager.getConnection(url, "depot",·"¶");',
      'DriverManager.getConnection("jdbc:h2:" + file, settings.user(),·"¶");',
      'keys.load(in,·"¶".toCharArray());',
      'keys.load(new FileInputStream("depot.jks"),·"¶".toCharArray());',
      'new KeyStore.PasswordProtection("¶".toCharArray());',
      'Base64.getEncoder().encodeToString("depot:¶".getBytes());',
      'Optional.ofNullable(System.getenv("API_KEY")).orElseGet(() -> "¶");',
    ],
    (line) => `class Login {\n→void start() {\n→→${line}\n→}\n}`,
  ),
  ...inFile(
    "store/store.go",
    [
      'password·:=·"¶"',
      "password·:=·`¶`",
      'var password string·=·"¶"',
      'var signingKey = []byte("¶")',
      'options := Options{Password:·"¶"}',
      'os.Setenv("DB_PASSWORD",·"¶")',
      'open("depot:§@tcp(db.depot.io:3306)/orders")',
      'request.SetBasicAuth("depot",·"¶")',
      'user,·password·:=·"depot",·"¶"',
      'login := base64.StdEncoding.EncodeToString([]byte("depot:¶"))',
    ],
    (line) => `package store\n\nfunc start() {\n→${line}\n}`,
  ),
  ...inFile(
    "Depot/Db.cs",
    [
      'const string Password·=·@"§""§";',
      'public string ApiKey { get; set; } = "¶";',
      'string link = "Server=db.depot.io;User ID=depot;Password=§;";',
      'string link = "Server=db.depot.io; Uid=depot; Pwd = §§; Pooling=true";',
      'string link = "AccountName=depot;AccountKey=§;EndpointSuffix=depot.io";',
      'object login = new NetworkCredential("depot",·"¶");',
      'object certificate = new X509Certificate2("depot.pfx",·"¶");',
      'string login = Convert.ToBase64String(Encoding.UTF8.GetBytes("depot:¶"));',
    ],
    (line) => `class Db\n{\n→${line}\n}`,
  ),
  ...inFile(
    "config.php",
    [
      "define(·'DB_PASSWORD',·'¶'·);",
      "define('AUTH_KEY',·'¶');",
      "$password·=·'§\\'§';",
      "return ['password'·=>·'¶'];",
      "$link = env('DB_PASSWORD',·'¶');",
      "$secret = <<<'TEXT'\n§\nTEXT;",
      "putenv('API_TOKEN=§');",
      "$db = mysqli_connect($config['host'],·'depot',·'¶');",
      "$db = new PDO('mysql:host=' . $host,·'depot',·'¶');",
      "ftp_login($link,·'depot',·'¶');",
      "curl_setopt($curl,·CURLOPT_USERPWD,·'depot:¶');",
      "curl_setopt($curl,·CURLOPT_PASSWORD,·'¶');",
      "$login = base64_encode('depot:¶');",
      "list($user,·$password)·=·array('depot',·'¶');",
    ],
    (line) => `<?php\n${line}`,
  ),
  ...inFile("config/mail.rb", [
    "login = { password:·'¶' }",
    "login = { :password·=>·'¶' }",
    "password·||=·'¶'",
    "password = %q(§)",
    "ENV['API_TOKEN']·=·'¶'",
    "key = ENV.fetch('SECRET_KEY_BASE',·'¶')",
    "set :session_secret,·'¶'",
    "secret = <<~TEXT\n→§\nTEXT",
    "request.basic_auth 'depot',·'¶'",
    "ftp.login user,·'¶'",
    "key = ENV.fetch('API_KEY')·{·'¶'·}",
    "options.fetch(:password) do\n→'¶'\nend",
    "password = ENV.fetch('DB_LOGIN') { '¶' }",
    "login = Base64.strict_encode64('depot:¶')",
    "@user,·@password·=·'depot',·'¶'",
  ]),
  ...inFile(
    "deploy.sh",
    [
      "export DB_PASSWORD=§",
      "DB_PASSWORD='¶'",
      "DB_PASSWORD='§'\\''§'",
      "local api_token=§ # for the upload",
      "PGPASSWORD=§ psql -h db.depot.io",
      ': "${DB_PASSWORD:=§}"',
      'DB_PASSWORD="${1:-§}"',
      "mysql -u depot -p§ orders",
      "mysqldump \\\n→-u depot \\\n→-p'¶' orders",
      "deploy --password=§ --force",
      "deploy --db-password '¶' --force",
      "docker run -e MYSQL_ROOT_PASSWORD=§ mysql",
      "docker login -u depot -p § registry.depot.io",
      "sshpass -p '¶' ssh depot.io",
      "redis-cli -h cache.depot.io -a §",
      "curl -sS -u depot:§ https://ci.depot.io",
      'curl -H "X-Api-Key: §" https://ci.depot.io',
      'curl -H "Authorization: token §" https://ci.depot.io',
      "git clone https://depot:§@§@git.depot.io/orders.git",
      "java -Ddb.password=§ -jar depot.jar",
      "aws configure set aws_secret_access_key §",
      'echo "machine git.depot.io login depot password §" > ~/.netrc',
    ],
    (line) => `#!/bin/sh\n${line}`,
  ),
  ...inFile("feed.ps1", ['$Password·=·"§"', 'Add-Feed -Password "§"', '$login = ConvertTo-SecureString "§" -Force']),
  ...inFile("start.bat", ["set DB_PASSWORD=§", 'set "DB_PASSWORD=§"']),
  ...inFile("Makefile", ["API_TOKEN·?=·§"]),
  ...inFile(
    "Dockerfile",
    ["ENV DB_PASSWORD=§", "ENV DB_PASSWORD §", 'ARG NPM_TOKEN="§"', "ENV MODE=live \\\n→API_KEY=§ \\\n→PORT=80"],
    (line) => `FROM alpine\n${line}`,
  ),
  ...inFile(".env", ["DB_PASSWORD·=·¶", 'export API_KEY="¶"', 'SIGNING_KEY="§\n§"', "CACHE=redis://:§@cache.depot.io"]),
  ...inFile("config/app.yml", [
    "db:\n  password: ·¶",
    "db:\n  password: ¶ # rotated yearly",
    "db:\n  password: '§''§'",
    "db:\n  password: &shared §",
    "db:\n  password:\n    §",
    "db:\n  password: |\n    §\n    §\n  port: 5432",
    "db:\n  secret: >-\n    §",
    "db: { user: depot, password: § }",
    "db:\n  password: ${DB_LOGIN:§}",
    "environment:\n  - DB_PASSWORD=§",
    "env:\n  - name: DB_PASSWORD\n    value: ¶",
    'env:\n  - name: "API_TOKEN"\n    value: "¶"',
    "DbPassword:\n  Type: String\n  Default: §",
    "kind: Secret\nstringData:\n  password: §",
  ]),
  ...inFile("app.json", ['{ "client_secret"·:·"¶" }', '[{ "name": "DB_PASSWORD",·"value":·"¶" }]']),
  ...inFile("app.properties", ["db.password·=·¶", "api.key·:·§", "db.password=§\\\n→§"]),
  ...inFile("app.ini", ["[db]\npassword·=·¶"]),
  ...inFile("app.toml", ["password·=·'¶'", 'token = """\n§"""']),
  ...inFile("redis.conf", ["requirepass §"]),
  ...inFile("main.tf", ['variable "db_password" {\n→type = string\n→default·=·"§"\n}']),
  ...inFile("build.gradle", ['release {\n→storePassword "§"\n}']),
  ...inFile("users.sql", ["CREATE USER depot IDENTIFIED BY '¶';", "ALTER ROLE depot WITH PASSWORD '¶';"]),
  ...inFile(
    "settings.xml",
    [
      "<password>§</password>",
      "<password>\n→→§\n→</password>",
      "<db:password><![CDATA[¶]]></db:password>",
      '<add key="ApiKey" value·=·"§" />',
      '<add key="Mail:Password"\n→→value="§" />',
      '<add value="§" key="ApiKey" />',
      '<property name="password" value="§" />',
      '<property name="password"><value>§</value></property>',
      '<entry key="password">§</entry>',
      "<name>db.password</name>\n→<value>§</value>",
      "<user name='depot' password='§' />",
      '<add name="Db" connectionString="Server=db.depot.io;Password=§" />',
    ],
    (line) => `<settings>\n→${line}\n</settings>`,
  ),
  ...inFile(".netrc", ["machine depot.io\n→login depot\n→password ¶", "machine depot.io login depot password §"]),
  ...inFile(".pgpass", ["db.depot.io:5432:*:depot:¶", "db.depot.io:5432:*:depot:§\\:§"]),
  ...inFile(".npmrc", ["//npm.depot.io/:_auth=§", "//npm.depot.io/:_password=§"]),
];

const charactersOf = (characters: string, minLength: number, maxLength: number) =>
  fc.string({ unit: fc.constantFrom(...characters), minLength, maxLength });

/** Groups such as `kw7Q`, so that it is random to the eye however it shrinks, and spells no word. */
function randomText(punctuation: string): fc.Arbitrary<string> {
  const group = fc.tuple(
    charactersOf("bcdghjkmnqvwz", 1, 2),
    charactersOf("0123456789", 1, 2),
    charactersOf("BCDGHJKMNQVWZ", 1, 2),
  );
  const separator = punctuation ? charactersOf(punctuation, 0, 1) : fc.constant("");
  return fc
    .tuple(group, fc.array(fc.tuple(separator, group), { minLength: 3, maxLength: 6 }))
    .map((pieces) => pieces.flat(3).join(""));
}

const SLOT = /[§¶]/g;

/** The form with new secrets in it, spaced and saved in one of the ways that editors do. */
export function plantedIn([path, template]: SecretForm): fc.Arbitrary<PlantedSecret> {
  const slots = template.match(SLOT) ?? [];
  return fc
    .record({
      parts: fc.tuple(...slots.map((slot) => randomText(slot === "¶" ? "!#$%&()*+,-./:;=?@^_~" : ""))),
      space: fc.constantFrom("", " ", "   ", "\t"),
      indent: fc.constantFrom("  ", "    ", "\t"),
      lineEnd: fc.constantFrom("\n", "\r\n"),
      endsInLineBreak: fc.boolean(),
    })
    .map(({ parts, space, indent, lineEnd, endsInLineBreak }) => {
      const laidOut = (endsInLineBreak ? template : template.trimEnd())
        .replaceAll("·", space)
        .replaceAll("→", indent)
        .replaceAll("\n", lineEnd);
      let next = 0;
      const text = laidOut.replace(SLOT, () => parts[next++]);
      const after = laidOut.split(SLOT).at(-1).length;
      return { path, text, secret: text.slice(laidOut.search(SLOT), text.length - after), parts };
    });
}

export const plantedSecret: fc.Arbitrary<PlantedSecret> = fc.constantFrom(...SECRET_FORMS).chain(plantedIn);

/** One file in every form. The same seed gives the same files. */
export function plantInEveryForm(seed: number): PlantedSecret[] {
  return SECRET_FORMS.map((form, index) => fc.sample(plantedIn(form), { seed: seed + index, numRuns: 1 })[0]);
}

/** Secrets of letters and digits. The same seed gives the same ones. */
export function randomWords(seed: number, amount: number): string[] {
  return fc.sample(randomText(""), { seed, numRuns: amount, unbiased: true });
}
