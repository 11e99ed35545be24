# Want: WithAPIKey sends X-Api-Key.
openapi: 3.1.0
info: {title: Case, version: "1"}
servers: [{url: "http://127.0.0.1:9/{stage}", variables: {stage: {default: v1}}}]
security: [{key: []}]
paths:
  /me:
    get:
      operationId: me
      responses: {"204": {description: ok}}
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Api-Key}
