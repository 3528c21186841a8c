// Does what the first line of its input says.
const fs = require("fs");
const { depth } = require("./depth");

const [action, first, second] = fs.readFileSync("/dev/stdin", "utf8").split("\n");
if (action === "add") console.log(Number(first) + Number(second));
if (action === "echo") console.log(first);
if (action === "recurse") console.log(depth(Number(first)));
if (action === "read") console.log(fs.readFileSync(first, "utf8"));
if (action === "hog") console.log(Array.from({ length: 50 }, () => new Array(1 << 20).fill(1.5)).length);
