# A release that takes up tags, schema names, members and operations of the OpenAI overlay, in a style of its own.
overlay: 1.0.0
actions:
  - target: $.components.schemas
    update:
      WebSearchCallItem:
        required: [type, status, engine]
        properties:
          type: {const: web_search_call}
          id: {type: string}
          status: {$ref: "#/components/schemas/MessageStatus"}
          action: {properties: {query: {type: string}}}
          engine: {type: string}
      FileSearchCall:
        type: object
        required: [type]
        properties: {type: {const: file_search_call}, status: {type: [string, "null"]}, results: {type: array}}
      Search: {required: [type], properties: {type: {const: web_search}}}
  - {target: $.components.schemas.ItemField.oneOf, update: [{$ref: "#/components/schemas/WebSearchCallItem"}, {$ref: "#/components/schemas/FileSearchCall"}]}
  - {target: $.components.schemas.ResponsesToolParam.oneOf, update: [{$ref: "#/components/schemas/Search"}]}
  - target: $.components.schemas.CreateResponseBody.properties
    update:
      user: {type: string}
      prompt_cache_retention: {type: string, enum: [in_memory, 24h]}
  - target: $.paths
    update:
      /responses/{id}:
        get: {operationId: getResponse, responses: {"200": {description: Found.}}}
        patch: {operationId: amendResponse, responses: {"200": {description: Amended.}}}
      /responses/{id}/cancel:
        post: {operationId: stop, responses: {"200": {description: Stopped.}}}
