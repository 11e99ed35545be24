# Want: frames are known by more than their data, and no value that a schema allows is an error.
openapi: 3.2.0
info: {title: Case, version: "1"}
paths:
  /numbered:
    get:
      operationId: numbered
      responses:
        "200":
          content:
            text/event-stream:
              itemSchema:
                properties:
                  id: {type: integer}
                  data: {type: string, contentSchema: {$ref: "#/components/schemas/Tick"}}
    put:
      operationId: commented
      responses:
        "200":
          content:
            text/event-stream: {schema: {properties: {comment: {type: string}, data: {$ref: "#/components/schemas/Tick"}}}}
    post:
      operationId: named
      responses: {"200": {content: {text/event-stream: {itemSchema: {properties: {event: {type: string}}}}}}}
    patch:
      operationId: steps
      responses:
        "200":
          content:
            text/event-stream: {schema: {properties: {event: {enum: [step, error]}, why: {type: string}}}}
  /results:
    get:
      operationId: labels
      responses:
        "200": {content: {application/json: {schema: {properties: {n: {type: integer}}, additionalProperties: {type: string}}}}}
    put:
      operationId: mixed
      responses: {"200": {content: {application/json: {schema: {properties: {type: {type: [string, integer]}}}}}}}
    post:
      operationId: open
      responses:
        "200": {content: {application/json: {schema: {properties: {type: {anyOf: [{type: string}, {enum: [a, b]}]}}}}}}
    patch:
      operationId: closed
      responses: {"200": {content: {application/json: {schema: {properties: {type: {enum: [a, b]}}}}}}}
components:
  schemas:
    Tick: {type: object, properties: {word: {type: string}}}
