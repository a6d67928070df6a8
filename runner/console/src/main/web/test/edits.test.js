import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runnerImport } from "vite";

const web = join(import.meta.dirname, "..");
const root = join(web, "../../../../..");
const load = async (file) => (await runnerImport(join(web, "src", file))).module;
const { readValue, valueAt } = await load("graph/values.ts");
const { outlineOf, allSteps } = await load("graph/outline.ts");
const { setValue, wrap } = await load("areas/design/text/edits.ts");
const { stepEdits } = await load("areas/design/text/steps.ts");
const { nodeEdits } = await load("areas/design/text/nodes.ts");

const schema = JSON.parse(readFileSync(join(root, "docs/reference/package.schema.json"), "utf8"));
const examples = readdirSync(join(root, "config"), { recursive: true })
  .filter((file) => /packages.[\w-]+\.yaml$/.test(file))
  .map((file) => readFileSync(join(root, "config", file), "utf8"));
const steps = stepEdits(schema);
const stepIn = (text, name) => allSteps(outlineOf(text, schema)).find((step) => step.name === name);
const follows = (text) =>
  Object.fromEntries(outlineOf(text, schema).steps.map(({ name, after }) => [name, after.map(({ step }) => step)]));

function leaves(value, path = []) {
  if (typeof value === "string") return [path];
  return Object.entries(value).flatMap(([key, each]) => leaves(each, [...path, Array.isArray(value) ? +key : key]));
}

test("changing any one-line value of any example changes only its own line", () => {
  assert.ok(examples.length > 5);
  for (const text of examples) {
    const value = readValue(text);
    const lines = text.split("\n");
    for (const path of leaves(value).filter((each) => text.includes(valueAt(value, each)))) {
      const edited = setValue(text, path, "x: y").split("\n");
      if (valueAt(value, path).includes("\n")) continue;
      assert.equal(edited.length, lines.length, String(path));
      assert.equal(edited.filter((line, at) => line !== lines[at]).length, 1, String(path));
    }
  }
});

test("adding a step or node anywhere in an example, and removing it, gives back the same bytes", () => {
  for (const text of examples) {
    const outline = outlineOf(text, schema);
    for (let index = 0; index <= outline.steps.length; index++) {
      const added = steps.add(text, outline, index, "ftp", undefined);
      const removed = steps.remove(added, outlineOf(added, schema).steps[index]);
      assert.deepEqual(follows(removed), follows(text));
      if (index === outline.steps.length) assert.equal(removed, text);
    }
    for (const step of allSteps(outline).filter(({ nodes }) => nodes.length)) {
      const nodes = nodeEdits(schema, step);
      assert.equal(nodes.remove(nodes.add(text, step.nodes.length - 1, "filter"), step.nodes.length), text);
    }
  }
});

for (const [name, before, path, value, after] of [
  ["a comment stays", "a: 1  # one\nb: 2\n", ["a"], "3", "a: 3  # one\nb: 2\n"],
  ["an empty value is filled", "a:  # one\nb: 2\n", ["a"], "3", "a: 3  # one\nb: 2\n"],
  ["a key joins braces", "a: { b: 1 } # c\n", ["a", "c"], "x, y", 'a: { b: 1, c: "x, y" } # c\n'],
  ["a key leaves braces", "a: { b: 1, c: 2 }\n", ["a", "c"], undefined, "a: { b: 1 }\n"],
  ["a first key leaves its dash", "- a: 1\n  b: 2\n", [0, "a"], undefined, "- b: 2\n"],
  ["a key goes above the steps", "a: 1\n# do\nsteps: []\n", ["b"], "2", "a: 1\nb: 2\n# do\nsteps: []\n"],
  ["lines open braces", "a: { b: 1 } # c\nd: 2\n", ["a", "b"], "x\ny", "a: # c\n  b: |-\n    x\n    y\nd: 2\n"],
  ["a block stays one", "a: | # c\n  x\n  y\n\nb: 2\n", ["a"], "x\nz\n", "a: | # c\n  x\n  z\n\nb: 2\n"],
  ["a lone line break is quoted", "a: 1\n", ["a"], "\n", 'a: "\\n"\n'],
  ["what YAML claims is quoted", "a: 1\n", ["a"], "@file", 'a: "@file"\n'],
  ["the word null stays a word", "a: 1\n", ["a"], "null", 'a: "null"\n'],
  ["a string in an expression keeps its quotes", "a: 1\n", ["a"], "'x'", `a: "'x'"\n`],
  ["an empty file is started", "# new", ["name"], "a", "# new\nname: a\n"],
]) {
  test(name, () => assert.equal(setValue(before, path, value), after));
}

test("a value that an anchor shares is not changed", () => {
  assert.throws(() => setValue("a: &x { b: 1 }\nc: *x\n", ["a", "b"], "2"), /anchor/);
});

test("writing a shorthand out keeps its comments", () => {
  assert.equal(
    wrap("g:\n  # first\n  - a: 1\nh: 2\n", ["g"], "steps"),
    "g:\n  steps:\n    # first\n    - a: 1\nh: 2\n",
  );
});

const chain = "steps:\n  - name: a\n    sql: x\n\n  # second\n  - name: b\n    sql: x\n\n  - name: c\n    sql: x\n";

test("moving or renaming a step changes nothing that steps follow", () => {
  const moved = steps.move(chain, stepIn(chain, "b"), 0);
  assert.deepEqual(follows(moved), follows(chain));
  assert.match(moved, /^steps:\n {2}# second\n {2}- name: b\n/);
  assert.deepEqual(follows(steps.rename(moved, stepIn(moved, "a"), "z")), { z: [], b: ["z"], c: ["b"] });
});

test("a cycle is refused", () => {
  assert.throws(() => steps.connect(chain, stepIn(chain, "c"), "success", stepIn(chain, "a")), /already follows/);
});

test("a node that comes to read a later one moves below it, with its readers", () => {
  const text =
    "steps:\n  - name: f\n    flow:\n      - read: a\n      - union: {}\n      - write: c\n      - read: b\n";
  const nodes = nodeEdits(schema, stepIn(text, "f"));
  const joined = nodes.connect(nodes.connect(text, { node: 0, output: "" }, 1), { node: 3, output: "" }, 1);
  assert.deepEqual(readValue(joined).steps[0].flow, [
    { name: "read", read: "a" },
    { name: "read2", read: "b" },
    { from: ["read", "read2"], union: {} },
    { write: "c" },
  ]);
});

test("a mapping goes between a write and its input, and touches neither", () => {
  const text = "steps:\n  - name: f\n    flow:\n      - read: a\n      - write: c\n";
  const mapped = nodeEdits(schema, stepIn(text, "f")).addBefore(text, 1, { select: ["x"] });
  assert.equal(mapped, text.replace("- write", "- select: [x]\n      - write"));
});
