overlay: 1.0.0
info:
  title: vLLM's sampling settings, metrics and events
  version: "2026-10-24"
x-respgen-extends: openai
actions:
  - target: $
    update:
      x-respgen-providers:
        VLLM:
          urlEnv: VLLM_BASE_URL
          path: /v1
          keyEnv: VLLM_API_KEY
          description: A server that was started without a key needs none.

  - target: $.components.schemas
    x-respgen-replace: true
    update:
      # OpenRouter's overlay has the same schema, so that the two share a type.
      StopSequences:
        description: The text at which a model stops writing, or a list of such texts.
        oneOf:
          - {type: string}
          - {type: array, items: {type: string}}

      VLLMStructuredOutputs:
        description: A constraint on the tokens that a model may write. Set only one of the forms.
        type: object
        properties:
          json: {description: "The JSON Schema that the text must satisfy, as an object or a string."}
          regex: {type: [string, "null"], description: The regular expression that the text must match.}
          choice: {type: [array, "null"], items: {type: string}, description: The texts of which the answer must be one.}
          grammar: {type: [string, "null"], description: The context-free grammar that the text must follow.}
          json_object: {type: [boolean, "null"], description: Whether the text must be a JSON object.}
          structural_tag: {type: [string, "null"], description: "The rules, in JSON, for tagged stretches of otherwise free text."}
          disable_any_whitespace: {type: boolean, description: Whether JSON is written without optional white space.}
          disable_additional_properties: {type: boolean, description: Whether objects are held to the members that their schema lists.}
          whitespace_pattern: {type: [string, "null"], description: The regular expression for the white space in JSON.}

      VLLMMessage:
        description: A message as the model read or wrote it, in the Harmony format or as raw tokens.
        type: object
        properties:
          type: {type: string, description: "The value raw_message_tokens, for a message that is not in the Harmony format."}
          message: {type: string, description: The text of a raw message.}
          tokens: {type: array, items: {type: integer}, description: The ids of a raw message's tokens.}
          role: {type: string, description: The role of the author.}
          name: {type: [string, "null"], description: "The name of the author, such as a tool's."}
          author: {type: object, additionalProperties: true, description: "The role and the name, where they are given together."}
          channel: {type: [string, "null"], description: "The channel: analysis, commentary or final."}
          recipient: {type: [string, "null"], description: The tool or party that the message is for.}
          content_type: {type: [string, "null"], description: "The format of the content, such as json."}
          content: {description: "The text of the message, or a list of Harmony's parts."}

      VLLMMetrics:
        description: The timings of one request, from a server that was started with them on.
        type: object
        properties:
          queue_time_ms: {type: [number, "null"], description: "How long the request waited for its turn, in milliseconds."}
          time_to_first_token_ms: {type: [number, "null"], description: "How long the first token took, in milliseconds."}
          generation_time_ms: {type: [number, "null"], description: "How long the rest took, in milliseconds."}
          mean_itl_ms: {type: [number, "null"], x-go-name: MeanITLMs, description: "The mean gap between tokens, in milliseconds."}
          tokens_per_second: {type: [number, "null"], description: The rate at which tokens were written.}
          speculative_decoding:
            description: The record of how well a draft model guessed.
            anyOf: [{$ref: "#/components/schemas/VLLMSpeculation"}, {type: "null"}]

      VLLMSpeculation:
        description: A record of how many of a draft model's tokens the main model kept.
        type: object
        properties:
          num_spec_steps: {type: integer, description: The number of times that drafts were checked.}
          num_spec_tokens: {type: integer, description: The most tokens drafted for one check.}
          num_draft_tokens: {type: integer, description: The number of tokens drafted.}
          num_accepted_draft_tokens: {type: integer, description: The number of drafted tokens that were kept.}
          draft_acceptance_rate: {type: number, description: The share of drafted tokens that were kept.}
          mean_acceptance_length: {type: number, description: The mean number of tokens that a check yielded.}
          acceptance_histogram: {type: array, items: {type: integer}, description: "The number of checks that kept 0 tokens, 1, and so on."}
          per_step_drafted: {type: [array, "null"], items: {type: integer}, description: The number drafted for each check.}
          per_step_accepted: {type: [array, "null"], items: {type: integer}, description: The number kept at each check.}

      VLLMReasoningPartAddedEvent:
        description: The event sent when a part of raw reasoning starts.
        type: object
        required: [type, sequence_number, item_id, output_index, content_index, part]
        properties:
          type: {enum: ["vllm:response.reasoning_part.added", response.reasoning_part.added], default: response.reasoning_part.added}
          <<: &partEvent
            sequence_number: {type: integer, description: The position of the event in its stream.}
            item_id: {type: string, description: The id of the item that the event is about.}
            output_index: {type: integer, description: The position of the item in the response's output.}
            content_index: &contentIndex {type: integer, description: The position of the part in the item.}
            part: {$ref: "#/components/schemas/Content", description: The part as it stands.}

      VLLMReasoningPartDoneEvent:
        description: The event sent when a part of raw reasoning is whole.
        type: object
        required: [type, sequence_number, item_id, output_index, content_index, part]
        properties:
          type: {enum: ["vllm:response.reasoning_part.done", response.reasoning_part.done], default: response.reasoning_part.done}
          <<: *partEvent

  - target: $.components.schemas.Event.oneOf
    update:
      - $ref: "#/components/schemas/VLLMReasoningPartAddedEvent"
      - $ref: "#/components/schemas/VLLMReasoningPartDoneEvent"

  - target: $.components.schemas.CreateResponseBody.properties
    x-respgen-replace: true
    update:
      # Sampling
      top_k: {type: [integer, "null"], description: How many of the likeliest tokens each token is drawn from.}
      min_p: {type: [number, "null"], description: "The least probability that a token needs to be drawn, as a share of the likeliest's."}
      repetition_penalty: {type: [number, "null"], description: "The penalty on tokens that have come before, where 1 is none."}
      logit_bias: {type: [object, "null"], additionalProperties: {type: number}, description: "The amounts to add to tokens' scores, by id."}
      seed: {type: [integer, "null"], format: int64, description: The seed of the random choices.}
      structured_outputs:
        description: The constraint on what the model writes.
        anyOf: [{$ref: "#/components/schemas/VLLMStructuredOutputs"}, {type: "null"}]
      watermarking: {type: [boolean, "null"], description: Whether the text carries the server's watermark.}

      # Stopping, and what is returned
      stop:
        description: The text at which the model stops.
        anyOf: [{$ref: "#/components/schemas/StopSequences"}, {type: "null"}]
      stop_token_ids: {type: [array, "null"], items: {type: integer}, x-go-name: StopTokenIDs, description: The ids of the tokens at which the model stops.}
      ignore_eos: {type: boolean, x-go-name: IgnoreEOS, description: Whether the model goes on past its own end token.}
      include_stop_str_in_output: {type: boolean, description: Whether the text that stopped the model stays in the answer.}
      include_reasoning: {type: boolean, description: "Whether reasoning is returned. If false, the model still reasons."}
      skip_special_tokens: {type: [boolean, "null"], description: Whether control tokens are left out of the text.}
      spaces_between_special_tokens: {type: boolean, description: Whether control tokens are set apart by spaces.}
      enable_response_messages: {type: boolean, description: Whether the response has the messages as the model read and wrote them.}

      # The prompt
      chat_template_kwargs:
        description: The variables for the model's chat template, such as enable_thinking.
        <<: &settings {type: [object, "null"], additionalProperties: true}
      previous_input_messages:
        description: The history in the Harmony format, in place of a previous response.
        <<: &messages {type: [array, "null"], items: {$ref: "#/components/schemas/VLLMMessage"}}
      media_io_kwargs: {<<: *settings, x-go-name: MediaIOKwargs, description: "The settings for loading media, by kind."}
      mm_processor_kwargs: {<<: *settings, x-go-name: MMProcessorKwargs, description: The settings for the model's processor of media.}
      mm_payload: {type: string, x-go-name: MMPayload, description: "The form in which a rendered prompt holds media: tensors or none."}
      return_mm_kwargs: {type: [boolean, "null"], x-go-name: ReturnMMKwargs, description: The older way to say whether it holds them.}

      # Serving
      request_id: {type: string, description: The id that the response is to have.}
      session_id: {type: [string, "null"], description: The caller's own key for the requests of one conversation.}
      priority: {type: integer, description: "The request's place in the queue, lowest first. The server must schedule by priority."}
      cache_salt: {type: [string, "null"], description: The secret that keeps this caller's cached prompts apart from others'.}
      vllm_xargs: {<<: *settings, x-go-name: VLLMXArgs, description: The arguments for the server's plugins.}

  - target: $.components.schemas['CreateResponseBody','ResponseResource'].properties
    x-respgen-replace: true
    update:
      kv_transfer_params: {<<: *settings, x-go-name: KVTransferParams, description: The settings for moving the attention cache between servers.}
      ec_transfer_params: {<<: *settings, x-go-name: ECTransferParams, description: The settings for moving the encoder's cache between servers.}

  - target: $.components.schemas.ResponseResource.properties
    x-respgen-replace: true
    update:
      input_messages: {<<: *messages, description: "The messages that the model read, if the request asked for them."}
      output_messages: {<<: *messages, description: "The messages that the model wrote, if the request asked for them."}
      metrics:
        description: The timings of the request.
        anyOf: [{$ref: "#/components/schemas/VLLMMetrics"}, {type: "null"}]

  # With hosted tools, one response takes several runs of the model.
  - target: $.components.schemas.InputTokensDetails.properties
    x-respgen-replace: true
    update:
      input_tokens_per_turn: {type: array, items: {type: integer}, description: The number of tokens read in each run of the model.}
      cached_tokens_per_turn: {type: array, items: {type: integer}, description: The number of those that came from the cache.}
  - target: $.components.schemas.OutputTokensDetails.properties
    x-respgen-replace: true
    update:
      output_tokens_per_turn: {type: array, items: {type: integer}, description: The number of tokens written in each run of the model.}
      tool_output_tokens: {type: integer, description: The number of tokens in the results of hosted tools.}
      tool_output_tokens_per_turn: {type: array, items: {type: integer}, description: The number of those for each run of the model.}

  # Some of vLLM's releases build one kind of object with the members of another.
  - target: $.components.schemas['ResponseFunctionCallArgumentsDeltaStreamingEvent','ResponseFunctionCallArgumentsDoneStreamingEvent'].properties
    x-respgen-replace: true
    update:
      content_index: *contentIndex
  - target: $.components.schemas.FunctionCall.properties
    x-respgen-replace: true
    update:
      item_id: {type: string, readOnly: true, description: "The id of the item, which vLLM repeats in a stream."}
      output_index: {type: integer, readOnly: true, description: "The position of the item in the output, which vLLM gives in a stream."}
      sequence_number: {type: integer, readOnly: true, description: "The value -1, which vLLM gives in a stream."}
  - target: $.components.schemas.Message.properties
    x-respgen-replace: true
    update:
      summary:
        description: An empty list, which vLLM gives in a stream.
        type: array
        readOnly: true
        items: {$ref: "#/components/schemas/Content"}
