# Want: each operation sends the key as its own scheme says, and a provider gets an option.
openapi: 3.1.0
info: {title: Case, version: "1"}
servers: [{url: "https://api.openai.com/v1"}]
security: [{query: []}]
x-respgen-providers:
  Acme: {url: "https://acme.invalid/v2", keyEnv: ACME_KEY, security: {type: apiKey, in: header, name: X-Key}}
paths:
  /a:
    get: {operationId: usual, responses: {"204": {description: ok}}}
    put: {operationId: open, security: [], responses: {"204": {description: ok}}}
    post: {operationId: basic, security: [{digest: []}, {basic: []}], responses: {"204": {description: ok}}}
    patch: {operationId: cookie, security: [{}, {cookie: []}], responses: {"204": {description: ok}}}
    delete: {operationId: oauth, security: [{oauth: [write]}], responses: {"204": {description: ok}}}
components:
  securitySchemes:
    query: {type: apiKey, in: query, name: appid}
    cookie: {type: apiKey, in: cookie, name: sid}
    basic: {type: http, scheme: Basic}
    digest: {type: http, scheme: digest}
    oauth: {type: oauth2, flows: {}}
