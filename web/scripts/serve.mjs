// Serves dist/ to this computer alone: node serve.mjs [PORT [FOLDER]], where FOLDER is a path such as /zx/.

import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

const [port = "8000", folder = "/"] = process.argv.slice(2);
const serveFile = sirv(fileURLToPath(new URL("../dist", import.meta.url)), { dev: true });

createServer((request, response) => {
  if (request.url?.startsWith(folder)) {
    request.url = request.url.slice(folder.length - 1);
    serveFile(request, response);
  } else {
    response.writeHead(404).end();
  }
}).listen(Number(port), "localhost", () => console.log(`http://localhost:${port}${folder}`));
