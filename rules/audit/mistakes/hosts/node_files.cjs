// A copy of a candidate's modules with some of them changed. Node caches a module by its path, so each needs its own.
"use strict";
const fs = require("node:fs");
const path = require("node:path");

const MAX_LINKS = 200;

// The edits come from the last to the first.
function edited(files, edits) {
  const texts = { ...files };
  for (const [file, start, end, text] of edits) {
    const bytes = Buffer.from(texts[file]);
    texts[file] = bytes.subarray(0, start).toString() + text + bytes.subarray(end).toString();
  }
  return texts;
}

function entries(folder) {
  try {
    return fs.readdirSync(folder).slice(0, MAX_LINKS);
  } catch {
    return [];
  }
}

// Everything else in their folders is linked to, so that data files and packages are found as before.
// It gives the number of files, links and folders, at most.
function write(copy, root, texts) {
  const folders = new Set([root]);
  for (const [file, text] of Object.entries(texts)) {
    fs.mkdirSync(path.dirname(path.join(copy, path.relative(root, file))), { recursive: true });
    fs.writeFileSync(path.join(copy, path.relative(root, file)), text);
    for (let folder = path.dirname(file); folder.startsWith(root + path.sep); folder = path.dirname(folder)) {
      folders.add(folder);
    }
  }
  let count = Object.keys(texts).length + folders.size;
  for (const folder of folders) {
    for (const name of new Set(["package.json", "node_modules", ...entries(folder)])) {
      const [real, link] = [path.join(folder, name), path.join(copy, path.relative(root, folder), name)];
      if (fs.existsSync(real) && !fs.existsSync(link)) fs.symlinkSync(real, link);
      count++;
    }
  }
  return count;
}

module.exports = { edited, write };
