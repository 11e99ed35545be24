openapi: 3.1.0
info:
  title: Open Responses
  version: "2026-04-24"
  description: >-
    The Open Responses API as this release defines it, mistakes included. Corrections belong in the
    errata overlay, so that this document and the published one generate the same code.
servers:
  - url: https://api.openai.com/v1

paths:
  /responses:
    x-openresponses-websocket:
      clientMessage: {$ref: "#/components/schemas/WebSocketResponseCreateEvent"}
      errorMessage: {$ref: "#/components/schemas/WebSocketErrorEvent"}
    post:
      operationId: createResponse
      description: Asks a model for a response to the given input.
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CreateResponseBody"}
      responses:
        "200":
          description: The response, whole or as a stream of events.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ResponseResource"}
            text/event-stream:
              schema:
                discriminator: {propertyName: type}
                oneOf:
                  - $ref: "#/components/schemas/ResponseCreatedStreamingEvent"
                  - $ref: "#/components/schemas/ResponseQueuedStreamingEvent"
                  - $ref: "#/components/schemas/ResponseInProgressStreamingEvent"
                  - $ref: "#/components/schemas/ResponseCompletedStreamingEvent"
                  - $ref: "#/components/schemas/ResponseFailedStreamingEvent"
                  - $ref: "#/components/schemas/ResponseIncompleteStreamingEvent"
                  - $ref: "#/components/schemas/ResponseOutputItemAddedStreamingEvent"
                  - $ref: "#/components/schemas/ResponseOutputItemDoneStreamingEvent"
                  - $ref: "#/components/schemas/ResponseReasoningSummaryPartAddedStreamingEvent"
                  - $ref: "#/components/schemas/ResponseReasoningSummaryPartDoneStreamingEvent"
                  - $ref: "#/components/schemas/ResponseContentPartAddedStreamingEvent"
                  - $ref: "#/components/schemas/ResponseContentPartDoneStreamingEvent"
                  - $ref: "#/components/schemas/ResponseOutputTextDeltaStreamingEvent"
                  - $ref: "#/components/schemas/ResponseOutputTextDoneStreamingEvent"
                  - $ref: "#/components/schemas/ResponseRefusalDeltaStreamingEvent"
                  - $ref: "#/components/schemas/ResponseRefusalDoneStreamingEvent"
                  - $ref: "#/components/schemas/ResponseReasoningDeltaStreamingEvent"
                  - $ref: "#/components/schemas/ResponseReasoningDoneStreamingEvent"
                  - $ref: "#/components/schemas/ResponseReasoningSummaryDeltaStreamingEvent"
                  - $ref: "#/components/schemas/ResponseReasoningSummaryDoneStreamingEvent"
                  - $ref: "#/components/schemas/ResponseOutputTextAnnotationAddedStreamingEvent"
                  - $ref: "#/components/schemas/ResponseFunctionCallArgumentsDeltaStreamingEvent"
                  - $ref: "#/components/schemas/ResponseFunctionCallArgumentsDoneStreamingEvent"
                  - $ref: "#/components/schemas/ErrorStreamingEvent"
  /responses/compact:
    post:
      operationId: compactResponse
      description: Condenses a conversation into items that can take its place in later requests.
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CompactResponseMethodPublicBody"}
      responses:
        "200":
          description: The condensed conversation.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/CompactResource"}

components:
  schemas:
    # Requests

    CreateResponseBody:
      description: A request for a model's response.
      type: object
      properties:
        model: {type: [string, "null"], description: The name of the model to ask.}
        input: &input
          description: "The conversation for the model to read: a user's text, or a list of items."
          anyOf:
            - oneOf:
                - {type: string, maxLength: 10485760}
                - {type: array, items: {$ref: "#/components/schemas/ItemParam"}}
            - type: "null"
        previous_response_id: &previousResponseID
          type: [string, "null"]
          description: The id of an earlier response, whose input and output come before this input.
        include:
          description: The optional data to add to the response.
          type: array
          items: {$ref: "#/components/schemas/IncludeEnum"}
        tools:
          description: The tools that the model may call.
          type: [array, "null"]
          items: {$ref: "#/components/schemas/ResponsesToolParam"}
        tool_choice:
          description: The rule for whether the model calls tools, and which.
          anyOf: [{$ref: "#/components/schemas/ToolChoiceParam"}, {type: "null"}]
        metadata:
          description: The caller's own labels, which the response repeats.
          anyOf: [{$ref: "#/components/schemas/MetadataParam"}, {type: "null"}]
        text:
          description: The settings for the format and length of the answer.
          anyOf: [{$ref: "#/components/schemas/TextParam"}, {type: "null"}]
        temperature: {type: [number, "null"], description: "How random the sampling is, from 0 to 2."}
        top_p: {type: [number, "null"], description: "The share of probability, from 0 to 1, that the likeliest tokens must cover to be the only ones sampled."}
        presence_penalty: {type: [number, "null"], description: The penalty on a token for having appeared at all.}
        frequency_penalty: {type: [number, "null"], description: The penalty on a token for each time that it has appeared.}
        parallel_tool_calls: {type: [boolean, "null"], description: Whether the model may make several tool calls at once.}
        stream: {type: boolean, description: Whether the response comes as a stream of events.}
        stream_options:
          description: The settings for a streamed response.
          anyOf: [{$ref: "#/components/schemas/StreamOptionsParam"}, {type: "null"}]
        background: {type: boolean, description: Whether the server replies at once and finishes the response on its own.}
        max_output_tokens: {type: [integer, "null"], minimum: 16, description: "The most tokens that the model may generate, reasoning included."}
        max_tool_calls: {type: [integer, "null"], minimum: 1, description: The most tool calls that the model may make.}
        reasoning:
          description: The settings for a model that reasons before it answers.
          anyOf: [{$ref: "#/components/schemas/ReasoningParam"}, {type: "null"}]
        safety_identifier: {type: [string, "null"], maxLength: 64, description: "A stable, anonymous name for the end user, by which the provider traces abuse."}
        prompt_cache_key: &promptCacheKey
          type: [string, "null"]
          maxLength: 64
          description: A key shared by requests that start alike, which helps the provider reuse cached work.
        truncation: {$ref: "#/components/schemas/TruncationEnum", description: The rule for input that overflows the model's context.}
        instructions: &instructions
          type: [string, "null"]
          description: The guidance that the model reads before the input. Later requests do not inherit it.
        store: {type: boolean, description: Whether the server keeps the response so that later requests can refer to it.}
        service_tier: {$ref: "#/components/schemas/ServiceTierEnum", description: The class of service to ask for.}
        top_logprobs: {type: [integer, "null"], minimum: 0, maximum: 20, description: How many of the likeliest tokens to report at each position.}

    CompactResponseMethodPublicBody:
      description: A request to condense a conversation.
      type: object
      required: [model]
      properties:
        model: {type: string, description: The name of the model that does the condensing.}
        input: *input
        previous_response_id: *previousResponseID
        instructions: *instructions
        prompt_cache_key: *promptCacheKey

    IncludeEnum:
      description: A kind of data that a response has only on request.
      type: string
      enum: [reasoning.encrypted_content, message.output_text.logprobs]
      x-enumDescriptions:
        reasoning.encrypted_content: reasoning in encrypted form, to send back when the server stores nothing.
        message.output_text.logprobs: the log probabilities of the answer's tokens.

    MetadataParam:
      description: A set of up to 16 labels that a caller attaches to a response.
      type: object
      maxProperties: 16
      additionalProperties: {type: string, maxLength: 512}

    StreamOptionsParam:
      description: The settings for a streamed response.
      type: object
      properties:
        include_obfuscation: {type: boolean, description: Whether delta events are padded so that their size does not betray their text.}

    TruncationEnum:
      description: A rule for input that overflows the model's context.
      type: string
      enum: [auto, disabled]
      x-enumDescriptions:
        auto: that the server drops input until the rest fits.
        disabled: that the request fails.

    ServiceTierEnum:
      description: A class of service, which trades price against speed.
      type: string
      enum: [auto, default, flex, priority]
      x-enumDescriptions:
        auto: that the provider picks the tier.
        default: the usual price and speed.
        flex: cheaper, slower service.
        priority: dearer, faster service.

    # Responses

    ResponseResource:
      description: A model's response, with the settings that produced it.
      type: object
      required: [id, object, created_at, completed_at, status, incomplete_details, model, previous_response_id,
        instructions, output, error, tools, tool_choice, truncation, parallel_tool_calls, text, top_p,
        presence_penalty, frequency_penalty, top_logprobs, temperature, reasoning, usage, max_output_tokens,
        max_tool_calls, store, background, service_tier, metadata, safety_identifier, prompt_cache_key]
      properties:
        id: {type: string, description: The id of the response.}
        object: {const: response, description: The kind of resource.}
        created_at: {type: integer, description: "The time at which the response began, in Unix seconds."}
        completed_at: {type: [integer, "null"], description: "The time at which the response was completed, in Unix seconds."}
        status: {type: string, description: How far the response has got.}
        incomplete_details:
          description: The reason that an incomplete response stopped short.
          anyOf: [{$ref: "#/components/schemas/IncompleteDetails"}, {type: "null"}]
        model: {type: string, description: The name of the model that answered.}
        previous_response_id: {type: [string, "null"], description: The id of the response that this one continues.}
        instructions: {type: [string, "null"], description: The guidance that the model read before the input.}
        output:
          description: The items that the model produced, in order.
          type: array
          items: {$ref: "#/components/schemas/ItemField"}
        error:
          description: The cause of a failed response.
          anyOf: [{$ref: "#/components/schemas/Error"}, {type: "null"}]
        tools:
          description: The tools that the model was offered.
          type: array
          items: {$ref: "#/components/schemas/Tool"}
        tool_choice:
          description: The rule for whether the model could call tools, and which.
          oneOf:
            - $ref: "#/components/schemas/FunctionToolChoice"
            - $ref: "#/components/schemas/ToolChoiceValueEnum"
            - $ref: "#/components/schemas/AllowedToolChoice"
        truncation: {$ref: "#/components/schemas/TruncationEnum", description: The rule applied to input that overflowed the model's context.}
        parallel_tool_calls: {type: boolean, description: Whether the model could make several tool calls at once.}
        text: {$ref: "#/components/schemas/TextField", description: The settings for the format and length of the answer.}
        top_p: {type: number, description: The share of probability from which tokens were sampled.}
        presence_penalty: {type: number, description: The penalty on a token for having appeared at all.}
        frequency_penalty: {type: number, description: The penalty on a token for each time that it had appeared.}
        top_logprobs: {type: integer, description: How many of the likeliest tokens are reported at each position.}
        temperature: {type: number, description: How random the sampling was.}
        reasoning:
          description: The settings under which the model reasoned.
          anyOf: [{$ref: "#/components/schemas/Reasoning"}, {type: "null"}]
        usage:
          description: The count of tokens that the response took.
          anyOf: [{$ref: "#/components/schemas/Usage"}, {type: "null"}]
        max_output_tokens: {type: [integer, "null"], description: The most tokens that the model could generate.}
        max_tool_calls: {type: [integer, "null"], description: The most tool calls that the model could make.}
        store: {type: boolean, description: Whether the server keeps the response so that later requests can refer to it.}
        background: {type: boolean, description: Whether the response runs on the server with no request waiting for it.}
        service_tier: {type: string, description: The class of service that the response got.}
        metadata: {description: The caller's own labels from the request.}
        safety_identifier: {type: [string, "null"], description: The name that the request gave for the end user.}
        prompt_cache_key: {type: [string, "null"], description: The key under which the provider looked for cached work.}

    CompactResource:
      description: A conversation in condensed form.
      type: object
      required: [id, object, output, created_at, usage]
      properties:
        id: {type: string, description: The id of the compaction.}
        object: {const: response.compaction, description: The kind of resource.}
        output:
          description: The items to send in place of the conversation so far.
          type: array
          items: {$ref: "#/components/schemas/ItemField"}
        created_at: {type: integer, description: "The time of the compaction, in Unix seconds."}
        usage: {$ref: "#/components/schemas/Usage", description: The count of tokens that the compaction took.}

    IncompleteDetails:
      description: An account of why a response stopped short.
      type: object
      required: [reason]
      properties:
        reason: {type: string, description: "The cause, such as max_output_tokens."}

    Error:
      description: The cause of a failed response.
      type: object
      required: [code, message]
      properties:
        code: &errorCode {type: string, description: "The name of the failure, for programs."}
        message: &errorMessage {type: string, description: "The account of the failure, for people."}

    Usage:
      description: A count of the tokens that a model read and wrote.
      type: object
      required: [input_tokens, output_tokens, total_tokens, input_tokens_details, output_tokens_details]
      properties:
        input_tokens: {type: integer, description: "The number of tokens read, cached ones included."}
        output_tokens: {type: integer, description: "The number of tokens written, reasoning included."}
        total_tokens: {type: integer, description: The number of tokens read and written.}
        input_tokens_details: {$ref: "#/components/schemas/InputTokensDetails", description: The breakdown of the tokens read.}
        output_tokens_details: {$ref: "#/components/schemas/OutputTokensDetails", description: The breakdown of the tokens written.}

    InputTokensDetails:
      description: A breakdown of the tokens that a model read.
      type: object
      required: [cached_tokens]
      properties:
        cached_tokens: {type: integer, description: The number of tokens that came from the prompt cache.}

    OutputTokensDetails:
      description: A breakdown of the tokens that a model wrote.
      type: object
      required: [reasoning_tokens]
      properties:
        reasoning_tokens: {type: integer, description: The number of tokens spent on reasoning.}

    # Items. A schema whose name ends in Param is the form that a request carries. It is worded like
    # its twin in a response, because the two become one type.

    ItemParam:
      description: &item An entry in a conversation, such as a message, a tool call or a tool's result.
      discriminator: {propertyName: type}
      oneOf:
        - $ref: "#/components/schemas/ItemReferenceParam"
        - $ref: "#/components/schemas/ReasoningItemParam"
        - $ref: "#/components/schemas/CompactionSummaryItemParam"
        - $ref: "#/components/schemas/UserMessageItemParam"
        - $ref: "#/components/schemas/SystemMessageItemParam"
        - $ref: "#/components/schemas/DeveloperMessageItemParam"
        - $ref: "#/components/schemas/AssistantMessageItemParam"
        - $ref: "#/components/schemas/FunctionCallItemParam"
        - $ref: "#/components/schemas/FunctionCallOutputItemParam"

    ItemField:
      description: *item
      discriminator: {propertyName: type}
      oneOf:
        - $ref: "#/components/schemas/Message"
        - $ref: "#/components/schemas/FunctionCall"
        - $ref: "#/components/schemas/FunctionCallOutput"
        - $ref: "#/components/schemas/ReasoningBody"
        - $ref: "#/components/schemas/CompactionBody"

    Message:
      description: &message A message in a conversation, from the user, the model or the application.
      type: object
      required: [type, id, status, role, content]
      properties:
        type: {const: message}
        id: &id {type: string, description: The id that the server gave the item.}
        status: {$ref: "#/components/schemas/MessageStatus", description: &status How far the item has got.}
        role: {$ref: "#/components/schemas/MessageRole", description: &role The author of the message.}
        content:
          description: &content The body of the message.
          type: array
          items:
            discriminator: {propertyName: type}
            oneOf:
              - $ref: "#/components/schemas/InputTextContent"
              - $ref: "#/components/schemas/OutputTextContent"
              - $ref: "#/components/schemas/TextContent"
              - $ref: "#/components/schemas/SummaryTextContent"
              - $ref: "#/components/schemas/ReasoningTextContent"
              - $ref: "#/components/schemas/RefusalContent"
              - $ref: "#/components/schemas/InputImageContent"
              - $ref: "#/components/schemas/InputFileContent"
              - $ref: "#/components/schemas/InputVideoContent"
        phase: &phase
          description: The purpose that an assistant's message serves in its turn.
          type: string
          enum: [commentary, final_answer]
          x-enumDescriptions:
            commentary: a remark made on the way to the answer.
            final_answer: the answer itself.

    UserMessageItemParam:
      description: *message
      type: object
      required: [type, role, content]
      properties:
        id: &nullableID {type: [string, "null"], description: The id that the server gave the item.}
        type: {const: message}
        role: {const: user, description: *role}
        content:
          description: *content
          oneOf:
            - type: array
              items:
                discriminator: {propertyName: type}
                oneOf:
                  - $ref: "#/components/schemas/InputTextContentParam"
                  - $ref: "#/components/schemas/InputImageContentParamAutoParam"
                  - $ref: "#/components/schemas/InputFileContentParam"
            - {type: string, maxLength: 10485760}
        status: {type: [string, "null"], description: *status}

    SystemMessageItemParam:
      description: *message
      type: object
      required: [type, role, content]
      properties:
        id: *nullableID
        type: {const: message}
        role: {const: system, description: *role}
        content: &textOnlyContent
          description: *content
          oneOf:
            - type: array
              items:
                discriminator: {propertyName: type}
                oneOf:
                  - $ref: "#/components/schemas/InputTextContentParam"
            - {type: string, maxLength: 10485760}
        status: {type: [string, "null"], description: *status}

    DeveloperMessageItemParam:
      description: *message
      type: object
      required: [type, role, content]
      properties:
        id: *nullableID
        type: {const: message}
        role: {const: developer, description: *role}
        content: *textOnlyContent
        status: {type: [string, "null"], description: *status}

    AssistantMessageItemParam:
      description: *message
      type: object
      required: [type, role, content]
      properties:
        id: *nullableID
        type: {const: message}
        role: {const: assistant, description: *role}
        content:
          description: *content
          oneOf:
            - type: array
              items:
                discriminator: {propertyName: type}
                oneOf:
                  - $ref: "#/components/schemas/OutputTextContentParam"
                  - $ref: "#/components/schemas/RefusalContentParam"
            - {type: string, maxLength: 10485760}
        phase: *phase
        status: {type: [string, "null"], description: *status}

    MessageRole:
      description: The author of a message.
      type: string
      enum: [user, assistant, system, developer]
      x-enumDescriptions:
        user: the person talking to the model.
        assistant: the model.
        system: the platform, whose guidance outranks all other.
        developer: the application, whose guidance outranks the user's.

    MessageStatus: &itemStatus
      description: How far an item has got.
      type: string
      enum: [in_progress, completed, incomplete]
      x-enumDescriptions:
        in_progress: that the item is still being produced.
        completed: that the item is whole.
        incomplete: that the item was cut short.
    FunctionCallStatus: *itemStatus
    FunctionCallItemStatus: *itemStatus
    FunctionCallOutputStatusEnum: *itemStatus

    FunctionCall:
      description: &functionCall A model's request that the caller run a function.
      type: object
      required: [type, id, call_id, name, arguments, status]
      properties:
        type: {const: function_call}
        id: *id
        call_id: {type: string, description: &callID The key that pairs a call with its output.}
        name: {type: string, description: &calledName The name of the function to run.}
        arguments: &arguments {type: string, description: "The function's arguments, as JSON text."}
        status: {$ref: "#/components/schemas/FunctionCallStatus", description: *status}

    FunctionCallItemParam:
      description: *functionCall
      type: object
      required: [call_id, type, name, arguments]
      properties:
        id: *nullableID
        call_id: {type: string, minLength: 1, maxLength: 64, description: *callID}
        type: {const: function_call}
        name: {type: string, minLength: 1, maxLength: 64, pattern: "^[a-zA-Z0-9_-]+$", description: *calledName}
        arguments: *arguments
        status: &nullableCallStatus
          description: *status
          anyOf: [{$ref: "#/components/schemas/FunctionCallStatus"}, {type: "null"}]

    FunctionCallOutput:
      description: &functionCallOutput The result of a function call, for the model to read.
      type: object
      required: [type, id, call_id, output, status]
      properties:
        type: {const: function_call_output}
        id: *id
        call_id: {type: string, description: *callID}
        output:
          description: &output "The result of a tool: text, or a list of content parts."
          oneOf:
            - type: string
            - type: array
              items:
                discriminator: {propertyName: type}
                oneOf:
                  - $ref: "#/components/schemas/InputTextContent"
                  - $ref: "#/components/schemas/InputImageContent"
                  - $ref: "#/components/schemas/InputFileContent"
        status: {$ref: "#/components/schemas/FunctionCallOutputStatusEnum", description: *status}

    FunctionCallOutputItemParam:
      description: *functionCallOutput
      type: object
      required: [call_id, type, output]
      properties:
        id: *nullableID
        call_id: {type: string, minLength: 1, maxLength: 64, description: *callID}
        type: {const: function_call_output}
        output:
          description: *output
          oneOf:
            - {type: string, maxLength: 10485760}
            - type: array
              items:
                discriminator: {propertyName: type}
                oneOf:
                  - $ref: "#/components/schemas/InputTextContentParam"
                  - $ref: "#/components/schemas/InputImageContentParamAutoParam"
                  - $ref: "#/components/schemas/InputFileContentParam"
                  - $ref: "#/components/schemas/InputVideoContent"
        status: *nullableCallStatus

    ReasoningBody:
      description: &reasoning The thinking that a model did before it answered or called a tool.
      type: object
      required: [type, id, summary]
      properties:
        type: {const: reasoning}
        id: *id
        content:
          description: &reasoningContent The reasoning in full, where the provider shows it.
          type: array
          items: &part
            discriminator: {propertyName: type}
            oneOf: &parts
              - $ref: "#/components/schemas/InputTextContent"
              - $ref: "#/components/schemas/OutputTextContent"
              - $ref: "#/components/schemas/TextContent"
              - $ref: "#/components/schemas/SummaryTextContent"
              - $ref: "#/components/schemas/ReasoningTextContent"
              - $ref: "#/components/schemas/RefusalContent"
              - $ref: "#/components/schemas/InputImageContent"
              - $ref: "#/components/schemas/InputFileContent"
        summary: {type: array, items: *part, description: &summary The reasoning in brief.}
        encrypted_content: {type: string, description: &encryptedReasoning The reasoning in a form that only the provider can read. Send it back unchanged.}

    ReasoningItemParam:
      description: *reasoning
      type: object
      required: [type, summary]
      properties:
        id: *nullableID
        type: {const: reasoning}
        summary:
          description: *summary
          type: array
          items: {$ref: "#/components/schemas/ReasoningSummaryContentParam"}
        content: {type: "null", description: *reasoningContent}
        encrypted_content: {type: [string, "null"], description: *encryptedReasoning}

    CompactionBody:
      description: &compaction A stand-in for the earlier part of a conversation.
      type: object
      required: [type, id, encrypted_content]
      properties:
        type: {const: compaction}
        id: *id
        encrypted_content: {type: string, description: &encryptedHistory The condensed history in a form that only the provider can read. Send it back unchanged.}
        created_by: {type: string, description: The name of whoever made the item.}

    CompactionSummaryItemParam:
      description: *compaction
      type: object
      required: [type, encrypted_content]
      properties:
        id: *nullableID
        type: {const: compaction}
        encrypted_content: {type: string, maxLength: 10485760, description: *encryptedHistory}

    ItemReferenceParam:
      description: A pointer to an item that the server has stored.
      type: object
      required: [id]
      properties:
        type:
          anyOf: [{const: item_reference}, {type: "null"}]
        id: {type: string, description: The id of the stored item.}

    # Content parts

    InputTextContent:
      description: &inputText A piece of text for the model to read.
      type: object
      required: [type, text]
      properties:
        type: {const: input_text}
        text: &text {type: string, description: The text of the part.}

    InputTextContentParam:
      description: *inputText
      type: object
      required: [type, text]
      properties:
        type: {const: input_text}
        text: &boundedText {type: string, maxLength: 10485760, description: The text of the part.}

    InputImageContent:
      description: &inputImage An image for the model to look at.
      type: object
      required: [type, image_url, detail]
      properties:
        type: {const: input_image}
        image_url: {type: [string, "null"], description: &imageURL The address of the image or a data URL that holds it.}
        detail: {$ref: "#/components/schemas/ImageDetail", description: &detail How closely the model looks at the image.}

    InputImageContentParamAutoParam:
      description: *inputImage
      type: object
      required: [type]
      properties:
        type: {const: input_image}
        image_url: {type: [string, "null"], maxLength: 20971520, description: *imageURL}
        detail:
          description: *detail
          anyOf: [{$ref: "#/components/schemas/ImageDetail"}, {type: "null"}]

    ImageDetail: &imageDetail
      description: How closely a model looks at an image.
      type: string
      enum: [low, high, auto]
      x-enumDescriptions:
        low: a coarse view, for fewer tokens.
        high: a fine view, for more tokens.
        auto: that the provider decides.
    DetailEnum: *imageDetail

    InputFileContent:
      description: &inputFile A file for the model to read.
      type: object
      required: [type]
      properties:
        type: {const: input_file}
        filename: {type: string, description: &filename The name of the file.}
        file_url: {type: string, description: &fileURL The address of the file.}

    InputFileContentParam:
      description: *inputFile
      type: object
      required: [type]
      properties:
        type: {const: input_file}
        filename: {type: [string, "null"], description: *filename}
        file_data: {type: [string, "null"], maxLength: 33554432, description: "The bytes of the file in base64, usually as a data URL."}
        file_url: {type: [string, "null"], description: *fileURL}

    InputVideoContent:
      description: A video for the model to watch.
      type: object
      required: [type, video_url]
      properties:
        type: {const: input_video}
        video_url: {type: string, description: The address of the video or a data URL that holds it.}

    OutputTextContent:
      description: &outputText A piece of text that the model wrote.
      type: object
      required: [type, text, annotations]
      properties:
        type: {const: output_text}
        text: *text
        annotations:
          description: &annotations The citations and other notes on the text.
          type: array
          items: {$ref: "#/components/schemas/Annotation"}
        logprobs: &logprobs
          description: The log probability of each token, when the request asked for them.
          type: array
          items: {$ref: "#/components/schemas/LogProb"}

    OutputTextContentParam:
      description: *outputText
      type: object
      required: [type, text]
      properties:
        type: {const: output_text}
        text: *boundedText
        annotations:
          description: *annotations
          type: array
          items: {$ref: "#/components/schemas/UrlCitationParam"}

    TextContent:
      description: A piece of text that is marked as neither input nor output.
      type: object
      required: [type, text]
      properties:
        type: {const: text}
        text: *text

    SummaryTextContent:
      description: &summaryText A piece of the summary of a model's reasoning.
      type: object
      required: [type, text]
      properties:
        type: {const: summary_text}
        text: *text

    ReasoningSummaryContentParam:
      description: *summaryText
      type: object
      required: [type, text]
      properties:
        type: {const: summary_text}
        text: *boundedText

    ReasoningTextContent:
      description: A piece of a model's reasoning, word for word.
      type: object
      required: [type, text]
      properties:
        type: {const: reasoning_text}
        text: *text

    RefusalContent:
      description: &refusal A model's statement that it will not do what was asked.
      type: object
      required: [type, refusal]
      properties:
        type: {const: refusal}
        refusal: {type: string, description: &refusalText The model's explanation.}

    RefusalContentParam:
      description: *refusal
      type: object
      required: [type, refusal]
      properties:
        type: {const: refusal}
        refusal: {type: string, maxLength: 10485760, description: *refusalText}

    Annotation:
      description: A note on a model's text, such as a citation.
      discriminator: {propertyName: type}
      oneOf:
        - $ref: "#/components/schemas/UrlCitationBody"

    UrlCitationBody:
      description: &urlCitation A citation of a web page for a span of the text.
      type: object
      required: [type, url, start_index, end_index, title]
      properties:
        type: {const: url_citation}
        url: &citedURL {type: string, description: The address of the page.}
        start_index: {type: integer, description: &startIndex The character position at which the span starts.}
        end_index: {type: integer, description: &endIndex The character position at which the span ends.}
        title: &citedTitle {type: string, description: The title of the page.}

    UrlCitationParam:
      description: *urlCitation
      type: object
      required: [type, start_index, end_index, url, title]
      properties:
        type: {const: url_citation}
        start_index: {type: integer, minimum: 0, description: *startIndex}
        end_index: {type: integer, minimum: 0, description: *endIndex}
        url: *citedURL
        title: *citedTitle

    LogProb:
      description: A token that the model wrote, with its likelihood and its rivals.
      type: object
      required: [token, logprob, bytes, top_logprobs]
      properties:
        token: &token {type: string, description: The text of the token.}
        logprob: &logprob {type: number, description: The natural logarithm of the token's probability.}
        bytes: &bytes {type: array, items: {type: integer}, description: "The token in UTF-8, which may be only part of a character."}
        top_logprobs:
          description: The likeliest tokens at this position.
          type: array
          items: {$ref: "#/components/schemas/TopLogProb"}

    TopLogProb:
      description: A token that was among the likeliest at its position.
      type: object
      required: [token, logprob, bytes]
      properties:
        token: *token
        logprob: *logprob
        bytes: *bytes

    # Tools

    Tool:
      description: &tool A capability that a model may call on.
      discriminator: {propertyName: type}
      oneOf:
        - $ref: "#/components/schemas/FunctionTool"

    ResponsesToolParam:
      description: *tool
      discriminator: {propertyName: type}
      oneOf:
        - $ref: "#/components/schemas/FunctionToolParam"

    FunctionTool:
      description: &functionTool A function that the model may ask the caller to run.
      type: object
      required: [type, name, description, parameters, strict]
      properties:
        type: {const: function}
        name: {type: string, description: &functionName The name by which the model calls the function.}
        description: &functionDescription {type: [string, "null"], description: The text that tells the model what the function does and when to use it.}
        parameters: {type: [object, "null"], additionalProperties: {}, description: &parameters The JSON Schema of the function's arguments.}
        strict: {type: [boolean, "null"], description: &strictArguments Whether the arguments are held to the schema exactly.}

    FunctionToolParam:
      description: *functionTool
      type: object
      required: [name, type]
      properties:
        name: {type: string, minLength: 1, maxLength: 64, pattern: "^[a-zA-Z0-9_-]+$", description: *functionName}
        description: *functionDescription
        parameters:
          description: *parameters
          anyOf: [{$ref: "#/components/schemas/EmptyModelParam"}, {type: "null"}]
        strict: {type: boolean, description: *strictArguments}
        type: {const: function}

    EmptyModelParam:
      description: A JSON object with any members.
      type: object
      properties: {}

    ToolChoiceParam:
      description: A rule for whether a model calls tools, and which.
      oneOf:
        - $ref: "#/components/schemas/SpecificToolChoiceParam"
        - $ref: "#/components/schemas/ToolChoiceValueEnum"
        - $ref: "#/components/schemas/AllowedToolsParam"

    ToolChoiceValueEnum:
      description: A rule for whether a model calls tools.
      type: string
      enum: [none, auto, required]
      x-enumDescriptions:
        none: that the model calls no tool.
        auto: that the model decides.
        required: that the model calls at least one tool.

    SpecificToolChoiceParam:
      description: A choice of one tool.
      oneOf:
        - $ref: "#/components/schemas/SpecificFunctionParam"

    FunctionToolChoice:
      description: &functionChoice A choice of one function for the model to call.
      type: object
      required: [type]
      properties:
        type: {const: function}
        name: &chosenName {type: string, description: The name of the function.}

    SpecificFunctionParam:
      description: *functionChoice
      type: object
      required: [type, name]
      properties:
        type: {const: function}
        name: *chosenName

    AllowedToolChoice:
      description: &allowedTools A choice that narrows the model to some of the request's tools.
      type: object
      required: [type, tools, mode]
      properties:
        type: {const: allowed_tools}
        tools:
          description: &allowed The tools that the model may call.
          type: array
          items:
            oneOf:
              - $ref: "#/components/schemas/FunctionToolChoice"
        mode: &mode {$ref: "#/components/schemas/ToolChoiceValueEnum", description: The rule for whether the model calls one of them.}

    AllowedToolsParam:
      description: *allowedTools
      type: object
      required: [type, tools]
      properties:
        type: {const: allowed_tools}
        tools:
          description: *allowed
          type: array
          minItems: 1
          maxItems: 128
          items: {$ref: "#/components/schemas/SpecificToolChoiceParam"}
        mode: *mode

    # Text and reasoning settings

    TextField:
      description: &textOptions The settings for the format and length of an answer.
      type: object
      required: [format]
      properties:
        format:
          description: &format The form that the answer takes.
          oneOf:
            - $ref: "#/components/schemas/TextResponseFormat"
            - $ref: "#/components/schemas/JsonObjectResponseFormat"
            - $ref: "#/components/schemas/JsonSchemaResponseFormat"
        verbosity: &verbosity {$ref: "#/components/schemas/VerbosityEnum", description: How much the model says.}

    TextParam:
      description: *textOptions
      type: object
      properties:
        format:
          description: *format
          oneOf: [{$ref: "#/components/schemas/TextFormatParam"}, {type: "null"}]
        verbosity: *verbosity

    TextFormatParam:
      description: The form that an answer takes.
      oneOf:
        - $ref: "#/components/schemas/TextResponseFormat"
        - $ref: "#/components/schemas/JsonSchemaResponseFormatParam"

    TextResponseFormat:
      description: The format of an answer in free text.
      type: object
      required: [type]
      properties:
        type: {const: text}

    JsonObjectResponseFormat:
      description: The format of an answer that is a JSON object of any shape.
      type: object
      required: [type]
      properties:
        type: {const: json_object}

    JsonSchemaResponseFormat:
      description: &schemaFormat The format of an answer that follows a JSON Schema.
      type: object
      required: [type, name, description, schema, strict]
      properties:
        type: {const: json_schema}
        name: &formatName {type: string, description: The name of the format.}
        description: {type: [string, "null"], description: &formatDescription The text that tells the model what the format is for.}
        schema: {type: "null", description: &schema The JSON Schema of the answer.}
        strict: {type: boolean, description: &strictAnswer Whether the answer is held to the schema exactly.}

    JsonSchemaResponseFormatParam:
      description: *schemaFormat
      type: object
      properties:
        type: {const: json_schema}
        description: {type: string, description: *formatDescription}
        name: *formatName
        schema: {type: object, additionalProperties: true, description: *schema}
        strict: {type: [boolean, "null"], default: false, description: *strictAnswer}

    VerbosityEnum:
      description: How much a model says.
      type: string
      enum: [low, medium, high]
      x-enumDescriptions:
        low: terse answers.
        medium: answers of the usual length.
        high: thorough answers.

    Reasoning:
      description: &reasoningOptions The settings for a model that reasons before it answers.
      type: object
      required: [effort, summary]
      properties:
        effort: &effort
          description: How hard the model thinks.
          anyOf: [{$ref: "#/components/schemas/ReasoningEffortEnum"}, {type: "null"}]
        summary: &summaryStyle
          description: How fully the model summarizes its reasoning.
          anyOf: [{$ref: "#/components/schemas/ReasoningSummaryEnum"}, {type: "null"}]

    ReasoningParam:
      description: *reasoningOptions
      type: object
      properties:
        effort: *effort
        summary: *summaryStyle

    ReasoningEffortEnum:
      description: How hard a model thinks before it answers.
      type: string
      enum: [none, low, medium, high, xhigh]
      x-enumDescriptions:
        none: no reasoning.
        low: brief reasoning, for a quick answer.
        medium: a balance of speed and care.
        high: long reasoning, for a hard problem.
        xhigh: longer reasoning than high.

    ReasoningSummaryEnum:
      description: How fully a model summarizes its reasoning.
      type: string
      enum: [concise, detailed, auto]
      x-enumDescriptions:
        concise: a short summary.
        detailed: a full summary.
        auto: that the provider decides.

    # Stream events

    ResponseCreatedStreamingEvent:
      description: The event that opens a response.
      type: object
      required: [type, sequence_number, response]
      properties:
        type: {const: response.created}
        sequence_number: &sequenceNumber {type: integer, description: The position of the event in its stream.}
        response: &response {$ref: "#/components/schemas/ResponseResource", description: The response as it stands at this event.}

    ResponseQueuedStreamingEvent:
      description: The event sent when a response is waiting for its turn to run.
      type: object
      required: [type, sequence_number, response]
      properties:
        type: {const: response.queued}
        sequence_number: *sequenceNumber
        response: *response

    ResponseInProgressStreamingEvent:
      description: The event sent when the model starts work on a response.
      type: object
      required: [type, sequence_number, response]
      properties:
        type: {const: response.in_progress}
        sequence_number: *sequenceNumber
        response: *response

    ResponseCompletedStreamingEvent:
      description: The last event of a response that succeeded.
      type: object
      required: [type, sequence_number, response]
      properties:
        type: {const: response.completed}
        sequence_number: *sequenceNumber
        response: *response

    ResponseFailedStreamingEvent:
      description: The last event of a response that failed.
      type: object
      required: [type, sequence_number, response]
      properties:
        type: {const: response.failed}
        sequence_number: *sequenceNumber
        response: *response

    ResponseIncompleteStreamingEvent:
      description: The last event of a response that stopped short.
      type: object
      required: [type, sequence_number, response]
      properties:
        type: {const: response.incomplete}
        sequence_number: *sequenceNumber
        response: *response

    ResponseOutputItemAddedStreamingEvent:
      description: The event that opens an output item.
      type: object
      required: [type, sequence_number, output_index, item]
      properties:
        type: {const: response.output_item.added}
        sequence_number: *sequenceNumber
        output_index: &outputIndex {type: integer, description: The position of the item in the response's output.}
        item:
          description: The item as it starts out.
          anyOf: [{$ref: "#/components/schemas/ItemField"}, {type: "null"}]

    ResponseOutputItemDoneStreamingEvent:
      description: The event that closes an output item.
      type: object
      required: [type, sequence_number, output_index, item]
      properties:
        type: {const: response.output_item.done}
        sequence_number: *sequenceNumber
        output_index: *outputIndex
        item:
          description: The finished item.
          anyOf: [{$ref: "#/components/schemas/ItemField"}, {type: "null"}]

    ResponseContentPartAddedStreamingEvent:
      description: The event that opens a part of an item's content.
      type: object
      required: [type, sequence_number, item_id, output_index, content_index, part]
      properties:
        type: {const: response.content_part.added}
        sequence_number: *sequenceNumber
        item_id: &itemID {type: string, description: The id of the item that the event is about.}
        output_index: *outputIndex
        content_index: &contentIndex {type: integer, description: The position of the part in the item's content.}
        part: &openedPart
          description: The part as it starts out.
          discriminator: {propertyName: type}
          oneOf: *parts

    ResponseContentPartDoneStreamingEvent:
      description: The event that closes a part of an item's content.
      type: object
      required: [type, sequence_number, item_id, output_index, content_index, part]
      properties:
        type: {const: response.content_part.done}
        sequence_number: *sequenceNumber
        item_id: *itemID
        output_index: *outputIndex
        content_index: *contentIndex
        part: &closedPart
          description: The finished part.
          discriminator: {propertyName: type}
          oneOf: *parts

    ResponseOutputTextDeltaStreamingEvent:
      description: The event that carries the next piece of a message's text.
      type: object
      required: [type, sequence_number, item_id, output_index, content_index, delta]
      properties:
        type: {const: response.output_text.delta}
        sequence_number: *sequenceNumber
        item_id: *itemID
        output_index: *outputIndex
        content_index: *contentIndex
        delta: &delta {type: string, description: The text to append.}
        logprobs: *logprobs
        obfuscation: &obfuscation {type: string, description: The meaningless padding that hides the size of the delta.}

    ResponseOutputTextDoneStreamingEvent:
      description: The event that carries the whole text of a message's part.
      type: object
      required: [type, sequence_number, item_id, output_index, content_index, text]
      properties:
        type: {const: response.output_text.done}
        sequence_number: *sequenceNumber
        item_id: *itemID
        output_index: *outputIndex
        content_index: *contentIndex
        text: &wholeText {type: string, description: The finished text.}
        logprobs: *logprobs

    ResponseOutputTextAnnotationAddedStreamingEvent:
      description: The event that attaches an annotation to a message's text.
      type: object
      required: [type, sequence_number, item_id, output_index, content_index, annotation_index, annotation]
      properties:
        type: {const: response.output_text.annotation.added}
        sequence_number: *sequenceNumber
        item_id: *itemID
        output_index: *outputIndex
        content_index: *contentIndex
        annotation_index: {type: integer, description: The position of the annotation among those of the part.}
        annotation:
          description: The new annotation.
          anyOf: [{$ref: "#/components/schemas/Annotation"}, {type: "null"}]

    ResponseRefusalDeltaStreamingEvent:
      description: The event that carries the next piece of a refusal.
      type: object
      required: [type, sequence_number, item_id, output_index, content_index, delta]
      properties:
        type: {const: response.refusal.delta}
        sequence_number: *sequenceNumber
        item_id: *itemID
        output_index: *outputIndex
        content_index: *contentIndex
        delta: *delta

    ResponseRefusalDoneStreamingEvent:
      description: The event that carries a whole refusal.
      type: object
      required: [type, sequence_number, item_id, output_index, content_index, refusal]
      properties:
        type: {const: response.refusal.done}
        sequence_number: *sequenceNumber
        item_id: *itemID
        output_index: *outputIndex
        content_index: *contentIndex
        refusal: *wholeText

    ResponseReasoningDeltaStreamingEvent:
      description: The event that carries the next piece of a model's reasoning.
      type: object
      required: [type, sequence_number, item_id, output_index, content_index, delta]
      properties:
        type: {const: response.reasoning.delta}
        sequence_number: *sequenceNumber
        item_id: *itemID
        output_index: *outputIndex
        content_index: *contentIndex
        delta: *delta
        obfuscation: *obfuscation

    ResponseReasoningDoneStreamingEvent:
      description: The event that carries the whole text of a reasoning part.
      type: object
      required: [type, sequence_number, item_id, output_index, content_index, text]
      properties:
        type: {const: response.reasoning.done}
        sequence_number: *sequenceNumber
        item_id: *itemID
        output_index: *outputIndex
        content_index: *contentIndex
        text: *wholeText

    ResponseReasoningSummaryPartAddedStreamingEvent:
      description: The event that opens a part of a reasoning summary.
      type: object
      required: [type, sequence_number, item_id, output_index, summary_index, part]
      properties:
        type: {const: response.reasoning_summary_part.added}
        sequence_number: *sequenceNumber
        item_id: *itemID
        output_index: *outputIndex
        summary_index: &summaryIndex {type: integer, description: The position of the part in the item's summary.}
        part: *openedPart

    ResponseReasoningSummaryPartDoneStreamingEvent:
      description: The event that closes a part of a reasoning summary.
      type: object
      required: [type, sequence_number, item_id, output_index, summary_index, part]
      properties:
        type: {const: response.reasoning_summary_part.done}
        sequence_number: *sequenceNumber
        item_id: *itemID
        output_index: *outputIndex
        summary_index: *summaryIndex
        part: *closedPart

    ResponseReasoningSummaryDeltaStreamingEvent:
      description: The event that carries the next piece of a reasoning summary.
      type: object
      required: [type, sequence_number, item_id, output_index, summary_index, delta]
      properties:
        type: {const: response.reasoning_summary_text.delta}
        sequence_number: *sequenceNumber
        item_id: *itemID
        output_index: *outputIndex
        summary_index: *summaryIndex
        delta: *delta
        obfuscation: *obfuscation

    ResponseReasoningSummaryDoneStreamingEvent:
      description: The event that carries the whole text of a summary's part.
      type: object
      required: [type, sequence_number, item_id, output_index, summary_index, text]
      properties:
        type: {const: response.reasoning_summary_text.done}
        sequence_number: *sequenceNumber
        item_id: *itemID
        output_index: *outputIndex
        summary_index: *summaryIndex
        text: *wholeText

    ResponseFunctionCallArgumentsDeltaStreamingEvent:
      description: The event that carries the next piece of a function call's arguments.
      type: object
      required: [type, sequence_number, item_id, output_index, delta]
      properties:
        type: {const: response.function_call_arguments.delta}
        sequence_number: *sequenceNumber
        item_id: *itemID
        output_index: *outputIndex
        delta: *delta
        obfuscation: *obfuscation

    ResponseFunctionCallArgumentsDoneStreamingEvent:
      description: The event that carries the whole arguments of a function call.
      type: object
      required: [type, sequence_number, item_id, output_index, arguments]
      properties:
        type: {const: response.function_call_arguments.done}
        sequence_number: *sequenceNumber
        item_id: *itemID
        output_index: *outputIndex
        arguments: *arguments

    ErrorStreamingEvent:
      description: The event that reports a failure.
      type: object
      required: [type, sequence_number, error]
      properties:
        type: {const: error}
        sequence_number: *sequenceNumber
        error: {$ref: "#/components/schemas/ErrorPayload", description: &failure The details of the failure.}

    ErrorPayload:
      description: The details of a failure that an event reports.
      type: object
      required: [type, code, message, param]
      properties:
        type: &errorType {type: string, description: "The class of the failure, such as invalid_request."}
        code: {type: [string, "null"], description: "The name of the failure, for programs."}
        message: *errorMessage
        param: &errorParam {type: [string, "null"], description: The member of the request that is at fault.}
        headers: {type: object, additionalProperties: {type: string}, description: The HTTP headers that go with the failure.}

    # WebSocket messages

    WebSocketResponseCreateEvent:
      description: The message that starts a response on a WebSocket.
      allOf:
        - type: object
          required: [type]
          properties:
            type: {const: response.create}
            stream: &disallowed
              description: A member that must be absent on a WebSocket. No value satisfies its bounds.
              type: string
              minLength: 1
              maxLength: 0
              x-openresponses-disallowed: true
            stream_options: *disallowed
            background: *disallowed
        - $ref: "#/components/schemas/CreateResponseBody"

    WebSocketErrorEvent:
      description: The event that reports a failure.
      type: object
      required: [type, status, error]
      properties:
        type: {const: error}
        status: {type: integer, description: The HTTP status that corresponds to a failure on a WebSocket.}
        error:
          description: *failure
          type: object
          required: [code, message]
          additionalProperties: true
          properties:
            type: *errorType
            code: *errorCode
            message: *errorMessage
            param: *errorParam
