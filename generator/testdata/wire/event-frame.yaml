# Want: the line data: {"word":"hi"} gives a typed word.
openapi: 3.1.0
info: {title: Case, version: "1"}
paths:
  /run:
    post:
      operationId: run
      responses:
        "200":
          description: The schema describes the SSE frame (data, event).
          content:
            text/event-stream:
              schema:
                type: object
                required: [data]
                properties:
                  data: {$ref: "#/components/schemas/Tick"}
components:
  schemas:
    Tick: {type: object, properties: {word: {type: string}}}
