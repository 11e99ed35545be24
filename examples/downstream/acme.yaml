overlay: 1.0.0
info:
  title: Acme's extensions
  version: "1"
actions:
  - target: $.components.schemas
    update:
      DocumentSearchTool:
        description: A hosted tool with which Acme searches documents for the model.
        type: object
        required: [type, documents]
        properties:
          type: {const: "acme:custom_document_search"}
          documents:
            description: The documents to search.
            type: array
            minItems: 1
            items: {$ref: "#/components/schemas/ExternalFile"}

      ExternalFile:
        description: A document that the server fetches.
        type: object
        required: [type, url]
        properties:
          type: {const: external_file}
          url: {type: string, description: The address of the document.}

      DocumentSearchCall:
        description: The record of a search, with what it found.
        x-respgen-call: {tool: DocumentSearchTool}
        type: object
        required: [type, id, status]
        properties:
          type: {const: "acme:custom_document_search"}
          id: &id {type: string, description: The id that the server gave the item.}
          status: &status {$ref: "#/components/schemas/ItemStatus"}
          query: {type: array, items: {type: string}, description: The phrases that the model searched for.}
          results:
            description: The passages that were found.
            type: array
            items:
              x-go-type-name: Passage
              description: A part of a document that matches a search.
              type: object
              required: [document_id, chunk]
              properties:
                document_id: {type: string, description: The id of the document.}
                chunk: {type: string, description: The text of the passage.}

      TelemetryChunk:
        description: A set of measurements from Acme's backend.
        type: object
        required: [type, id, status]
        properties:
          type: {const: "acme:telemetry_chunk"}
          id: *id
          status: *status
          latency_ms: &latency {type: integer, x-go-name: LatencyMS, description: "The time taken, in milliseconds."}
          cache_hit: {type: boolean, description: Whether a cache had the answer.}

      PagerTool:
        description: A tool with which the model pages whoever is on call. The caller runs it.
        type: object
        required: [type]
        properties:
          type: {const: "acme:pager"}

      PageCall:
        description: A request from the model to page a team.
        x-respgen-call: {tool: PagerTool, output: PageReceipt, id: ticket, outputId: ticket, failure: {error: $text}}
        type: object
        required: [type, ticket, team]
        properties:
          type: {const: "acme:page"}
          id: *id
          status: *status
          ticket: &ticket {type: string, description: The id that pairs a page with its receipt.}
          team: {type: string, description: The team to page.}

      PageReceipt:
        description: The outcome of a page.
        type: object
        required: [type, ticket]
        properties:
          type: {const: "acme:page_receipt"}
          id: *id
          status: *status
          ticket: *ticket
          responder: {type: string, description: The role that took the page.}
          error: {type: string, description: The reason why nobody was paged.}

      TraceEvent:
        description: A note on a step of the server's work.
        type: object
        required: [type, sequence_number]
        properties:
          type: {const: "acme:trace_event"}
          sequence_number: {type: integer, description: The position of the event in its stream.}
          phase: {type: string, description: The name of the step.}
          latency_ms: *latency
          related_item_id: {type: string, description: The id of the item that the step was for.}
          details: {type: string, description: "An account of the step, for people to read."}

  - target: $.components.schemas.Tool.oneOf
    update:
      - $ref: "#/components/schemas/DocumentSearchTool"
      - $ref: "#/components/schemas/PagerTool"
  - target: $.components.schemas.Item.oneOf
    update:
      - $ref: "#/components/schemas/DocumentSearchCall"
      - $ref: "#/components/schemas/TelemetryChunk"
      - $ref: "#/components/schemas/PageCall"
      - $ref: "#/components/schemas/PageReceipt"
  - target: $.components.schemas.Event.oneOf
    update:
      - $ref: "#/components/schemas/TraceEvent"

  - target: $.components.schemas.CreateResponseBody.properties
    update:
      acme_region: {type: string, description: The region in which Acme runs the request.}
