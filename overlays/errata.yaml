overlay: 1.0.0
info:
  title: Errata
  version: "1"
  description: >
    Corrects the schema where real traffic proves it wrong. Each action does no
    harm to a release that has the correction already.
actions:
  # The schema allows only null for these two.
  - target: $.components.schemas.JsonSchemaResponseFormat.properties.schema
    remove: true
    x-respgen-optional: true
  - target: $.components.schemas.JsonSchemaResponseFormat.properties
    update:
      schema: {type: [object, "null"], description: The JSON Schema that the text must satisfy.}
  - target: $.components.schemas.ReasoningItemParam.properties.content
    remove: true
    x-respgen-optional: true
  - target: $.components.schemas.ReasoningItemParam.properties
    update:
      content:
        type: [array, "null"]
        items: {$ref: "#/components/schemas/ReasoningTextContent"}

  # Values that servers take and the schema lacks.
  - target: $.components.schemas.TextFormatParam.oneOf
    update:
      - $ref: "#/components/schemas/JsonObjectResponseFormat"
  - target: $.components.schemas.ReasoningEffortEnum
    update:
      enum: [minimal]
      x-enumDescriptions: {minimal: the least reasoning short of none.}

  # Servers send raw reasoning under other tags.
  - target: $.components.schemas['ResponseReasoningDeltaStreamingEvent','ResponseReasoningDoneStreamingEvent'].properties.type.const
    remove: true
    x-respgen-optional: true
  - target: $.components.schemas.ResponseReasoningDeltaStreamingEvent.properties.type
    update:
      enum: [response.reasoning.delta, response.reasoning_text.delta]
  - target: $.components.schemas.ResponseReasoningDoneStreamingEvent.properties.type
    update:
      enum: [response.reasoning.done, response.reasoning_text.done]

  # Release 2026-01-15 has no phase. The filter selects the properties that lack it.
  - target: $.components.schemas['Message','AssistantMessageItemParam'][?(@.role && !@.phase)]
    x-respgen-optional: true
    update:
      phase:
        type: string
        enum: [commentary, final_answer]
        description: The part that an assistant's message plays in its turn.

  # Most clients send messages without a tag.
  - target: $.components.schemas['UserMessageItemParam','SystemMessageItemParam','DeveloperMessageItemParam','AssistantMessageItemParam'].required[?(@ == 'type')]
    remove: true
    x-respgen-optional: true

  # Strict servers refuse a replayed text that has no annotations.
  - target: $.components.schemas.OutputTextContent.properties.annotations
    update: {x-respgen-required: true}

  # Some servers leave out store, and that does not mean false.
  - target: $.components.schemas.ResponseResource.required[?(@ == 'store')]
    remove: true
    x-respgen-optional: true

  # An error on a WebSocket has the tag of a stream's error, and a status besides.
  - target: $.components.schemas.ErrorStreamingEvent.properties.status
    remove: true
    x-respgen-optional: true
  - target: $.components.schemas.ErrorStreamingEvent.properties
    update:
      status: {type: integer, description: The HTTP status that an error on a WebSocket stands for.}

  # Servers give reasoning a status, as they do other items, and some refuse to get it back.
  - target: $.components.schemas.ReasoningBody.properties
    x-respgen-replace: true
    update:
      status:
        description: How far the item has got.
        readOnly: true
        anyOf: [{$ref: "#/components/schemas/MessageStatus"}, {type: "null"}]
  - target: $.components.schemas.CompactionBody.properties.created_by
    x-respgen-optional: true
    update: {readOnly: true}

  # A response may be complete while its turn is not.
  - target: $.components.schemas.ResponseResource.properties
    x-respgen-replace: true
    update:
      end_turn:
        description: Whether the model has finished its turn. If false, it wants another request, even with no new input.
        type: [boolean, "null"]

  # Clients send these on a WebSocket.
  - target: $.components.schemas.CreateResponseBody.properties
    x-respgen-replace: true
    update:
      generate:
        description: Whether the model runs. If false, a server on a WebSocket only takes the input, and gives an id to go on from.
        type: [boolean, "null"]
      stream_id:
        description: The name of the request's lane on a WebSocket, which each of its events repeats.
        type: [string, "null"]
