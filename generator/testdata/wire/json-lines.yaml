# Want: a typed stream method for the lines.
openapi: 3.1.0
info: {title: Case, version: "1"}
paths:
  /chat:
    post:
      operationId: chat
      requestBody: {content: {application/json: {schema: {type: object, properties: {stream: {type: boolean, default: true}}}}}}
      responses:
        "200":
          description: ok
          content:
            application/json: {schema: {$ref: "#/components/schemas/Tick"}}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/Tick"}}
components:
  schemas:
    Tick: {type: object, properties: {word: {type: string}}}
