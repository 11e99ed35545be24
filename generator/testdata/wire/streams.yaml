# Want: each way to describe a stream gives typed events, and 3.2's methods are sent.
openapi: 3.2.0
info: {title: Case, version: "1"}
paths:
  /mixed:
    get:
      operationId: mixed
      responses:
        "200":
          description: Frames that share a base, and of which one holds JSON in a string.
          content:
            text/event-stream:
              itemSchema:
                $ref: "#/components/schemas/Frame"
                required: [event]
                oneOf:
                  - properties: {event: {const: note}}
                  - properties: {event: {const: big}, data: {pattern: "^[0-9]+$"}}
                  - properties:
                      event: {const: count}
                      data: {contentMediaType: application/json, contentSchema: {$ref: "#/components/schemas/Tick"}}
  /content:
    get:
      operationId: content
      responses:
        "200":
          description: One frame, whose name is open.
          content:
            text/event-stream:
              itemSchema:
                properties:
                  event: {type: string}
                  id: {type: string}
                  retry: {type: integer}
                  data: {type: string, contentMediaType: application/json, contentSchema: {$ref: "#/components/schemas/Tick"}}
  /page:
    get:
      operationId: page
      responses:
        "200":
          description: Data that only looks like a frame.
          content:
            text/event-stream:
              x-respgen-frame: false
              schema: {properties: {data: {$ref: "#/components/schemas/Tick"}}}
  /words:
    get:
      operationId: words
      responses: {"200": {description: Text., content: {text/event-stream: {schema: {type: string}}}}}
  /ticks#all:
    query:
      operationId: search
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Tick"}}}}
      responses:
        "200":
          description: The whole stream as a list.
          content: {application/json-seq: {schema: {type: array, items: {$ref: "#/components/schemas/Tick"}}}}
    additionalOperations:
      COPY:
        operationId: copy
        requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Tick"}}}}
        responses: {"204": {description: ok}}
components:
  schemas:
    Tick: {type: object, properties: {word: {type: string}}}
    Frame:
      type: object
      required: [data]
      properties: {data: {type: string}, event: {type: string}, id: {type: string}}
