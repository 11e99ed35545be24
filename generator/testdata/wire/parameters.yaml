# Want: objects reach the query as their style says, and a range of media types counts as JSON.
openapi: 3.1.0
info: {title: Case, version: "1"}
paths:
  /charges:
    get:
      operationId: list
      parameters:
        - {name: expand, in: query, style: deepObject, schema: {type: array, items: {type: string}}}
        - name: created
          in: query
          style: deepObject
          schema: {anyOf: [{$ref: "#/components/schemas/Range"}, {type: integer}]}
        - {name: ranges, in: query, style: deepObject, schema: {type: array, items: {$ref: "#/components/schemas/Range"}}}
        - {name: tags, in: query, style: deepObject, schema: {additionalProperties: {type: string}}}
        - {name: free, in: query, style: deepObject, schema: {type: object}}
        - name: page
          in: query
          required: true
          schema: {properties: {size: {type: integer}, sort: {type: array, items: {type: string}}}}
      responses: {"200": {description: ok, content: {"*/*": {schema: {$ref: "#/components/schemas/Range"}}}}}
    post:
      operationId: add
      requestBody: {content: {"*/*": {schema: {$ref: "#/components/schemas/Range"}}}}
      responses: {"200": {description: ok, content: {text/json: {schema: {$ref: "#/components/schemas/Range"}}}}}
    head:
      operationId: probe
      responses: {"200": {description: ok, content: {application/json: {schema: {$ref: "#/components/schemas/Range"}}}}}
  /logs:
    get:
      operationId: logs
      parameters: [{name: stream, in: query, schema: {type: string}}]
      responses: {"200": {description: ok, content: {text/event-stream: {schema: {type: string}}}}}
components:
  schemas:
    Range: {type: object, properties: {gt: {type: integer}, lt: {type: integer}}}
    Word: {type: object, properties: {text: {type: string, pattern: '^[\u0041-\u005A]\\u0041$'}}}
