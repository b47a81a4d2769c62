// An OpenID provider on a free loopback port, whose URL it prints. It signs in anyone who gives a
// login, and signs with FOLDER/NAME.pem. It ends with its standard input.
//
//     node provider.mjs FOLDER NAME
//
// For the tests, /test/rotate?NAME changes its key, and /test/fetches counts requests for its keys.
import { createPrivateKey } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import Provider from "oidc-provider";

const [folder, firstKey] = process.argv.slice(2);
let issuer, serve;
let fetches = 0;

function signWith(kid) {
  const key = createPrivateKey(readFileSync(`${folder}/${kid}.pem`)).export({ format: "jwk" });
  const clients = ["game", "other-game"].map((client_id) => ({
    client_id,
    token_endpoint_auth_method: "none",
    redirect_uris: [`${issuer}/test/done`],
    id_token_signed_response_alg: key.kty === "EC" ? "ES256" : "RS256",
  }));
  serve = new Provider(issuer, { clients, jwks: { keys: [{ ...key, kid }] } }).callback();
}

const server = createServer((request, response) => {
  const [path, query] = request.url.split("?");
  if (path === "/jwks") fetches++;
  if (path === "/test/rotate") signWith(query);
  if (path.startsWith("/test/")) response.end(String(fetches));
  else serve(request, response);
});

server.listen(0, "127.0.0.1", () => {
  issuer = `http://127.0.0.1:${server.address().port}`;
  signWith(firstKey);
  console.log(issuer);
});
process.stdin.on("end", () => process.exit()).resume();
