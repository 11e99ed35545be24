# Want: where only operations name a scheme, the others get no key and ask for no token.
openapi: 3.1.0
info: {title: Case, version: "1"}
paths:
  /login:
    post: {operationId: login, responses: {"204": {description: ok}}}
  /me:
    get: {operationId: me, security: [{query: []}], responses: {"204": {description: ok}}}
    put:
      operationId: listed
      security: [{query: []}]
      parameters: [{name: appid, in: query, required: true, schema: {type: string}}]
      responses: {"204": {description: ok}}
components:
  securitySchemes:
    query: {type: apiKey, in: query, name: appid}
