# Want: the lines event: tick and data: {"count":3} give a *Tick with count 3.
openapi: 3.2.0
info: {title: Case, version: "1"}
paths:
  /ticks:
    get:
      operationId: watchTicks
      responses:
        "200":
          description: Ticks.
          content:
            text/event-stream:
              itemSchema:
                oneOf:
                  - {$ref: "#/components/schemas/Tick"}
                  - {$ref: "#/components/schemas/Stop"}
components:
  schemas:
    Tick:
      type: object
      required: [event, data]
      properties:
        event: {const: tick}
        data: {type: object, required: [count], properties: {count: {type: integer}}}
    Stop:
      type: object
      required: [event, data]
      properties:
        event: {const: stop}
        data: {type: object, properties: {why: {type: string}}}
