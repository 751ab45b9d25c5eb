import { check } from "../flow/check";

const PROGRAMS = {
  "A.java": (test, mark) => `class A { public void run() {\nif (${test}) sink(source());${mark && " // !"}\n} }`,
  "A.cs": (test, mark) => `class A { public void Run() {\nif (${test}) sink(source());${mark && " // !"}\n} }`,
  "a.go": (test, mark) => `package a\nfunc Run() {\nif ${test} { sink(source()) }${mark && " // !"}\n}\n`,
  "a.rb": (test, mark) => `sink(source()) if ${test}${mark && " # !"}`,
  "a.py": (test, mark) => `if ${test}: sink(source())${mark && " # !"}`,
  "a.js": (test, mark) => `if (${test}) sink(source());${mark && " // !"}`,
};
const isLive = (path, test) => check(path, PROGRAMS[path](test, "marked"));
const isDead = (path, test) => check(path, PROGRAMS[path](test, ""));

describe("division", () => {
  for (const path of ["A.java", "A.cs", "a.go", "a.rb"]) {
    it(`may drop the fraction in ${path}`, async () => {
      await isLive(path, "7 / 2 == 3");
      await isLive(path, "7.0 / 2 == 3.5");
      await isDead(path, "8 / 2 == 3");
    });
  }

  it("keeps the fraction in JavaScript and Python", async () => {
    await isDead("a.js", "7 / 2 == 3");
    await isDead("a.py", "7 / 2 == 3");
    await isLive("a.py", "7 // 2 == 3");
  });
});
