// Checks style sheets against the grammar of CSS: their syntax, and each property's name and value.
/* eslint-env node */
"use strict";

const fs = require("fs");
const cssTree = require("css-tree");

for (const file of process.argv.slice(2)) {
  const complain = (line, message) => {
    console.error(`${file}:${line}: ${message}`);
    process.exitCode = 1;
  };
  const text = fs.readFileSync(file, "utf8");
  const sheet = cssTree.parse(text, { positions: true, onParseError: (error) => complain(error.line, error.message) });
  cssTree.walk(sheet, {
    visit: "Declaration",
    enter({ property, value, loc }) {
      const variables = [...cssTree.generate(value).matchAll(/var\((--[\w-]+)/g)].map((match) => match[1]);
      for (const name of variables.filter((one) => !text.includes(`${one}:`))) {
        complain(loc.start.line, `${name} is not defined`);
      }
      if (property.startsWith("--")) return;
      // The grammar cannot see through a variable, so then only the name is checked.
      const error = variables.length > 0
        ? cssTree.lexer.checkPropertyName(property)
        : cssTree.lexer.matchProperty(property, value).error;
      if (error) complain(loc.start.line, error.message);
    },
  });
}
