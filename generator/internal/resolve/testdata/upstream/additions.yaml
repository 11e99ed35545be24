# A release with one more of everything.
overlay: 1.0.0
actions:
  - target: $.components.schemas
    update:
      Plan: {required: [type, id], properties: {type: {const: plan}, id: {type: string}}}
      PlanItemParam: {required: [type], properties: {type: {const: plan}, steps: {type: array, items: {type: string}}}}
      PlanEvent: {required: [type], properties: {type: {const: response.plan}, sequence_number: {type: integer}}}
      ClockTool: {required: [type], properties: {type: {const: clock}}}
      ClockToolParam: {required: [type], properties: {type: {const: clock}, zone: {type: string}}}
      Audio: {required: [type], properties: {type: {const: output_audio}}}
      Sticker: {required: [type], properties: {type: {const: input_sticker}}}
      Quote: {required: [type], properties: {type: {const: quote}}}
  - {target: $.components.schemas.ItemField.oneOf, update: [{$ref: "#/components/schemas/Plan"}]}
  - {target: $.components.schemas.ItemParam.oneOf, update: [{$ref: "#/components/schemas/PlanItemParam"}]}
  - {target: "$.paths['/responses'].post.responses['200'].content['text/event-stream'].schema.oneOf", update: [{$ref: "#/components/schemas/PlanEvent"}]}
  - {target: $.components.schemas.Tool.oneOf, update: [{$ref: "#/components/schemas/ClockTool"}]}
  - {target: $.components.schemas.ResponsesToolParam.oneOf, update: [{$ref: "#/components/schemas/ClockToolParam"}]}
  - {target: $.components.schemas.Message.properties.content.items.oneOf, update: [{$ref: "#/components/schemas/Audio"}]}
  - {target: $.components.schemas.UserMessageItemParam.properties.content..items.oneOf, update: [{$ref: "#/components/schemas/Sticker"}]}
  - {target: $.components.schemas.Annotation.oneOf, update: [{$ref: "#/components/schemas/Quote"}]}
  - {target: $.components.schemas.CreateResponseBody.properties, update: {seed: {type: integer}}}
  - {target: $.components.schemas.UserMessageItemParam.properties, update: {author: {type: string}}}
  - {target: $.components.schemas.ServiceTierEnum.enum, update: [overnight]}
  - {target: $.components.schemas.MessageStatus.enum, update: [paused]}
  - {target: $.components.schemas.ResponseResource.properties, update: {output_text: {type: string}}}
