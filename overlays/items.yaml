overlay: 1.0.0
info:
  title: Items
  version: "1"
  description: >
    Defines the unions that providers extend, and gives each input schema one Go
    type with its output twin. Variants that share a tag merge by themselves, and
    so do the members of merged schemas; only the roots are named here.
actions:
  - target: $.components.schemas
    update:
      Item:
        description: A unit of a conversation. What a model puts out can be sent back as input.
        x-respgen-extensible: {requires: [id, status]}
        x-respgen-tools: Tool
        discriminator: {propertyName: type}
        oneOf:
          - $ref: "#/components/schemas/ItemParam"
          - $ref: "#/components/schemas/ItemField"
      Content:
        description: A part of a message, of reasoning or of a tool's output.
        x-respgen-extensible: {requires: []}
        discriminator: {propertyName: type}
        oneOf:
          - $ref: "#/components/schemas/Message/properties/content/items"
      Input:
        description: The input of a model, where a text stands for one message from the user.
        oneOf:
          - type: string
          - {type: array, items: {$ref: "#/components/schemas/Item"}}
      ItemStatus:
        description: The progress of an item.
        type: string
        enum: [in_progress, completed, incomplete]
      ResponseStatus:
        description: The progress or the outcome of a response.
        type: string
        enum: [queued, in_progress, completed, incomplete, failed, cancelled]
        x-enumDescriptions:
          queued: that work has not begun.
          in_progress: that the model is at work.
          completed: that the model has finished.
          incomplete: that a limit or a filter cut the output short.
          failed: that an error ended the response.
          cancelled: that a caller ended the response.

  # The empty list gives other overlays a oneOf to append to, however a release spells the union.
  - target: $.components.schemas['Tool','Annotation']
    update:
      x-respgen-extensible: {requires: []}
      oneOf: []

  - target: $.components.schemas.ResponsesToolParam
    update: {x-respgen-merge: Tool, oneOf: []}
  - target: $.components.schemas.CreateResponseBody.properties.input
    update: {x-respgen-merge: Input}
  - target: $.components.schemas.CompactResponseMethodPublicBody.properties.input
    update: {x-respgen-merge: Input}
    x-respgen-optional: true
  - target: $.components.schemas['MessageStatus','FunctionCallStatus']
    update: {x-respgen-merge: ItemStatus}

  # Where a program makes a call, the provider wants the caller back on the output.
  - target: $.components.schemas.FunctionCall
    update:
      x-respgen-call: {tool: [FunctionTool], output: FunctionCallOutput, repeats: [caller]}

  # A response echoes the settings of its request.
  - target: $.components.schemas.ResponseResource.properties
    update:
      status: {x-respgen-merge: ResponseStatus}
      tool_choice: {x-respgen-merge: ToolChoiceParam}
      text: {x-respgen-merge: TextParam}
      reasoning: {x-respgen-merge: ReasoningParam}
      service_tier: {x-respgen-merge: ServiceTierEnum}
      metadata: {x-respgen-merge: MetadataParam}
  - target: $.components.schemas.SpecificToolChoiceParam
    update: {x-respgen-merge: ToolChoiceParam, oneOf: []}

  # The hand-written code looks in Extra for the misfits of these members: to mend them, to report an answer that would
  # seem empty, or to refuse a request that it would misread. So draft and import give them no field of their own.
  - target: $
    update:
      x-respgen-no-fallback:
        - Request.input
        - Request.previous_response_id
        - Request.store
        - Request.stream
        - Request.background
        - Request.tool_choice
        - Response.output
        - Response.error
        - CompactedResponse.output
        - ItemPage.data
        - Message.content
        - FunctionCall.arguments
        - OutputText.text
        - PlainText.text
        - Refusal.refusal
        - "*DeltaEvent.delta"
        - "*DoneEvent.text"
        - "*DoneEvent.refusal"
        - "*DoneEvent.arguments"
        - "*DoneEvent.part"
        - "*DoneEvent.item"
        - "*Event.response"
