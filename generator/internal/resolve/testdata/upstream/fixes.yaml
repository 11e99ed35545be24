# A release that fixes errata in ways of its own.
overlay: 1.0.0
actions:
  - target: $.components.schemas['Message','AssistantMessageItemParam'].properties.phase
    remove: true
  - target: $.components.schemas['Message','AssistantMessageItemParam'].properties
    update: {phase: {anyOf: [{$ref: "#/components/schemas/MessagePhase"}, {type: "null"}]}}
  - target: $.components.schemas
    update:
      MessagePhase: {type: string, enum: [commentary, final_answer]}
      JsonObjectParam: {required: [type], properties: {type: {const: json_object}}}
      TextFormatParam: {oneOf: [{$ref: "#/components/schemas/JsonObjectParam"}]}
      ReasoningEffortEnum: {enum: [minimal]}
      ErrorStreamingEvent: {properties: {status: {type: [integer, "null"]}}}
      ResponseReasoningTextDeltaStreamingEvent:
        required: [type, sequence_number, item_id, output_index, content_index, delta]
        properties:
          type: {const: response.reasoning_text.delta}
          sequence_number: {type: integer}
          item_id: {type: string}
          output_index: {type: integer}
          content_index: {type: integer}
          delta: {type: string}
  - target: $.paths['/responses'].post.responses['200'].content['text/event-stream'].schema.oneOf
    update: [{$ref: "#/components/schemas/ResponseReasoningTextDeltaStreamingEvent"}]
