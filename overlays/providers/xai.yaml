overlay: 1.0.0
info:
  title: xAI's tools, items, events and usage
  version: "2026-12-18"
x-respgen-extends: openai
actions:
  - target: $
    update:
      x-respgen-providers:
        XAI:
          url: https://api.x.ai/v1
          keyEnv: XAI_API_KEY

  - target: $.components.schemas
    x-respgen-replace: true
    update:
      # Searching X

      XSearchTool:
        description: A tool with which xAI searches the posts and users of X for the model.
        type: object
        required: [type]
        properties:
          type: {enum: ["xai:x_search", x_search], default: x_search}
          allowed_x_handles: &onlyHandles {type: [array, "null"], items: {type: string}, description: The only accounts whose posts count.}
          excluded_x_handles: &notHandles {type: [array, "null"], items: {type: string}, description: The accounts whose posts do not count.}
          from_date: &fromDate {type: [string, "null"], description: "The first day to search, as YYYY-MM-DD."}
          to_date: &toDate {type: [string, "null"], description: "The last day to search, as YYYY-MM-DD."}
          enable_image_understanding: &seesImages {type: [boolean, "null"], description: Whether the model looks at the images that it finds.}
          enable_video_understanding: {type: [boolean, "null"], description: Whether the model watches the videos that it finds.}

      XSearchCall:
        description: A search that the model ran on X.
        x-respgen-call: {tool: XSearchTool}
        type: object
        required: [type, id, status]
        properties:
          type: {enum: ["xai:x_search_call", x_search_call], default: x_search_call}
          <<: &hostedCall
            id: {type: string, description: The id that the server gave the item.}
            status: {$ref: "#/components/schemas/ToolStatus", description: How far the call has got.}
            # xAI reads this form back as a function's call, which must have the member even if it is empty.
            call_id: &callID
              type: string
              x-respgen-required: true
              description: The id that the model gave the call, which may be empty.
            name: &callName {type: string, description: The name of the function behind the tool.}
            arguments: &callArguments {type: string, description: "The arguments of that function, in JSON."}

      XSearchInProgressEvent:
        description: The event sent when a call that searches X starts.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type:
            enum: ["xai:response.x_search_call.in_progress", response.x_search_call.in_progress]
            default: response.x_search_call.in_progress
          <<: &itemEvent
            sequence_number: {type: integer, description: The position of the event in its stream.}
            item_id: {type: string, description: The id of the item that the event is about.}
            output_index: {type: integer, description: The position of the item in the response's output.}

      XSearchSearchingEvent:
        description: The event sent while a search of X runs.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type:
            enum: ["xai:response.x_search_call.searching", response.x_search_call.searching]
            default: response.x_search_call.searching
          <<: *itemEvent

      XSearchCompletedEvent:
        description: The event sent when a call that searches X ends.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type:
            enum: ["xai:response.x_search_call.completed", response.x_search_call.completed]
            default: response.x_search_call.completed
          <<: *itemEvent

      # Looking at media

      XAIViewImageTool:
        description: A tool with which the model looks at an image on the web.
        type: object
        required: [type]
        properties:
          type: {enum: ["xai:view_image", view_image], default: view_image}

      XAIViewImageCall:
        description: A look that the model took at an image.
        x-respgen-call: {tool: [XAIViewImageTool, WebSearchTool, XSearchTool]}
        type: object
        required: [type, id, status]
        properties:
          type: {enum: ["xai:view_image_call", view_image_call], default: view_image_call}
          <<: *hostedCall

      XAIViewVideoTool:
        description: A tool with which the model watches a video on X.
        type: object
        required: [type]
        properties:
          type: {enum: ["xai:view_x_video", view_x_video], default: view_x_video}

      XAIViewVideoCall:
        description: A look that the model took at a video on X.
        x-respgen-call: {tool: [XAIViewVideoTool, XSearchTool]}
        type: object
        required: [type, id, status]
        properties:
          type: {enum: ["xai:view_x_video_call", view_x_video_call], default: view_x_video_call}
          <<: *hostedCall

      # Running code, and MCP

      XAICodeExecutionCall:
        description: A run of code, under the other name that xAI has for it.
        x-respgen-call: {tool: CodeInterpreterTool}
        type: object
        required: [type, id, status]
        properties:
          type: {enum: ["xai:code_execution_call", code_execution_call], default: code_execution_call}
          <<: *hostedCall

      XAICodeExecutionInProgressEvent:
        description: The event sent when a code execution call starts.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type:
            enum: ["xai:response.code_execution_call.in_progress", response.code_execution_call.in_progress]
            default: response.code_execution_call.in_progress
          <<: *itemEvent

      XAICodeExecutingEvent:
        description: The event sent while code runs.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type:
            enum: ["xai:response.code_execution_call.executing", response.code_execution_call.executing, response.code_interpreter_call.executing]
            default: response.code_execution_call.executing
          <<: *itemEvent

      XAICodeExecutionCompletedEvent:
        description: The event sent when a code execution call ends.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type:
            enum: ["xai:response.code_execution_call.completed", response.code_execution_call.completed]
            default: response.code_execution_call.completed
          <<: *itemEvent

      XAIMCPExecutingEvent:
        description: The event sent while a tool on an MCP server runs.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type: {enum: ["xai:response.mcp_call.executing", response.mcp_call.executing], default: response.mcp_call.executing}
          <<: *itemEvent

      XAIMCPOutputDeltaEvent:
        description: The event that carries the next piece of an MCP tool's result.
        x-respgen-streams: {item: MCPCall, member: output}
        type: object
        required: [type, sequence_number, item_id, output_index, delta]
        properties:
          type: {enum: ["xai:response.mcp_call_output.delta", response.mcp_call_output.delta], default: response.mcp_call_output.delta}
          <<: *itemEvent
          delta: {type: string, description: The text to append.}

      XAIMCPOutputDoneEvent:
        description: The event sent when an MCP tool's result is whole.
        x-respgen-streams: {item: MCPCall, member: output}
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type: {enum: ["xai:response.mcp_call_output.done", response.mcp_call_output.done], default: response.mcp_call_output.done}
          <<: *itemEvent
          output: {type: string, description: The whole result.}

      # OpenRouter's overlay has the same schema, so that the two share a type.
      ResponseDoneEvent:
        description: The event with which some servers end a stream, whatever came of the response.
        x-respgen-verbatim: true
        type: object
        required: [type, response]
        properties:
          type: {const: response.done}
          sequence_number: {type: integer, description: The position of the event in its stream.}
          response: {$ref: "#/components/schemas/ResponseResource", description: The response as it ended.}

      # Settings

      XAIGuideline:
        description: A rule on one kind of content.
        type: object
        required: [type, category, behavior]
        properties:
          type: {const: policy}
          category: {type: string, description: "The kind of content: nsfw, violence, profanity or cyber."}
          behavior: {type: string, description: "The rule: allow for cyber, and decline for the others."}

      XAILiveSearch:
        description: The settings for searching before the model answers, which the search tools have superseded.
        type: object
        properties:
          mode: {type: [string, "null"], description: "Whether to search: on, off or auto."}
          sources: {type: [array, "null"], items: {$ref: "#/components/schemas/XAISource"}, description: The places to search.}
          from_date: *fromDate
          to_date: *toDate
          max_search_results: {type: [integer, "null"], description: The most results to read.}
          return_citations: {type: [boolean, "null"], description: Whether the response names its sources.}

      XAISource:
        description: A place for a live search to look.
        discriminator: {propertyName: type}
        oneOf:
          - $ref: "#/components/schemas/XAIWebSource"
          - $ref: "#/components/schemas/XAINewsSource"
          - $ref: "#/components/schemas/XAIPostSource"
          - $ref: "#/components/schemas/XAIFeedSource"

      XAIWebSource:
        description: The web, as a source.
        type: object
        required: [type]
        properties:
          type: {const: web}
          allowed_websites: {type: [array, "null"], items: {type: string}, description: The only sites to search.}
          <<: &siteLimits
            excluded_websites: {type: [array, "null"], items: {type: string}, description: The sites never to search.}
            country: {type: [string, "null"], description: The two-letter ISO code of the country that results come from.}
            safe_search: {type: [boolean, "null"], description: Whether results for adults are left out.}

      XAINewsSource:
        description: The news, as a source.
        type: object
        required: [type]
        properties:
          type: {const: news}
          <<: *siteLimits

      XAIPostSource:
        description: The posts on X, as a source.
        type: object
        required: [type]
        properties:
          type: {const: x}
          included_x_handles: *onlyHandles
          excluded_x_handles: *notHandles
          x_handles: {type: [array, "null"], items: {type: string}, description: The older name for the included handles.}
          post_favorite_count: {type: [integer, "null"], description: The fewest likes that a post may have.}
          post_view_count: {type: [integer, "null"], description: The fewest views that a post may have.}

      XAIFeedSource:
        description: A set of RSS feeds, as a source.
        type: object
        required: [type, links]
        properties:
          type: {const: rss}
          links: {type: array, items: {type: string}, description: The addresses of the feeds.}

      # Usage

      XAIContextUsage:
        description: The size of the context in the model's last run, where usage is the sum over all its runs.
        type: object
        properties:
          input_tokens: {type: integer, description: The number of tokens read.}
          output_tokens: {type: integer, description: "The number of tokens written, with reasoning."}

      XAIChatTokens:
        description: A breakdown of tokens in the form that a chat completion has.
        type: object
        properties:
          text_tokens: {type: integer, description: The number that stand for text.}
          image_tokens: {type: integer, description: The number that stand for images.}
          audio_tokens: {type: integer, description: The number that stand for sound.}
          cached_tokens: {type: integer, description: The number read from the cache.}
          reasoning_tokens: {type: integer, description: The number spent on reasoning.}
          accepted_prediction_tokens: {type: integer, description: The number of predicted tokens that the answer has.}
          rejected_prediction_tokens: {type: integer, description: The number of predicted tokens that it does not have.}

      XAIToolUsage:
        description: A count of what xAI's tools did.
        type: object
        properties:
          web_search_calls: {type: integer, description: The number of searches of the web.}
          x_search_calls: {type: integer, description: The number of searches of X.}
          x_posts_fetched: {type: integer, description: The number of posts that those searches read.}
          x_users_fetched: {type: integer, description: The number of profiles that those searches read.}
          code_interpreter_calls: {type: integer, description: The number of runs of code.}
          file_search_calls: {type: integer, description: The number of searches of collections.}
          document_search_calls: {type: integer, description: The number of searches of attached files.}
          image_generation_calls: {type: integer, description: The number of calls that drew images.}
          mcp_calls: {type: integer, description: The number of calls to MCP servers.}

  # New variants

  - target: $.components.schemas.Tool.oneOf
    update:
      - $ref: "#/components/schemas/XSearchTool"
      - $ref: "#/components/schemas/XAIViewImageTool"
      - $ref: "#/components/schemas/XAIViewVideoTool"

  - target: $.components.schemas.Item.oneOf
    update:
      - $ref: "#/components/schemas/XSearchCall"
      - $ref: "#/components/schemas/XAIViewImageCall"
      - $ref: "#/components/schemas/XAIViewVideoCall"
      - $ref: "#/components/schemas/XAICodeExecutionCall"

  - target: $.components.schemas.Event.oneOf
    update:
      - $ref: "#/components/schemas/XSearchInProgressEvent"
      - $ref: "#/components/schemas/XSearchSearchingEvent"
      - $ref: "#/components/schemas/XSearchCompletedEvent"
      - $ref: "#/components/schemas/XAICodeExecutionInProgressEvent"
      - $ref: "#/components/schemas/XAICodeExecutingEvent"
      - $ref: "#/components/schemas/XAICodeExecutionCompletedEvent"
      - $ref: "#/components/schemas/XAIMCPExecutingEvent"
      - $ref: "#/components/schemas/XAIMCPOutputDeltaEvent"
      - $ref: "#/components/schemas/XAIMCPOutputDoneEvent"
      - $ref: "#/components/schemas/ResponseDoneEvent"

  # New members and values of existing schemas

  - target: $.components.schemas.CreateResponseBody.properties
    x-respgen-replace: true
    update:
      top_k: {type: [integer, "null"], description: How many of the likeliest tokens each token is drawn from.}
      min_p: {type: [number, "null"], description: "The least probability that a token needs to be drawn, as a share of the likeliest's."}
      logprobs: {type: [boolean, "null"], description: Whether the answer has the log probability of each token.}
      max_turns: {type: [integer, "null"], description: The most rounds of hosted tool calls in one response.}
      reasoning_effort:
        description: How much the model reasons, if the settings for reasoning do not say.
        anyOf: [{$ref: "#/components/schemas/ReasoningEffortEnum"}, {type: "null"}]
      guidelines: {type: [array, "null"], items: {$ref: "#/components/schemas/XAIGuideline"}, description: The rules on kinds of content.}
      search_parameters:
        description: The settings for a live search.
        anyOf: [{$ref: "#/components/schemas/XAILiveSearch"}, {type: "null"}]

  - target: $.components.schemas.Usage.properties
    x-respgen-replace: true
    update:
      cost_in_usd_ticks:
        description: The price of the response, in ticks, of which ten billion make a US dollar.
        x-go-name: CostInUSDTicks
        type: [integer, "null"]
        format: int64
      cost_in_nano_usd:
        description: The price of the response, in billionths of a US dollar.
        x-go-name: CostInNanoUSD
        type: [integer, "null"]
        format: int64
      num_sources_used: {type: integer, description: The number of sources that a live search read.}
      num_server_side_tools_used: {type: integer, description: The number of calls to hosted tools.}
      dropped_message_count: {type: integer, description: The number of messages that a compaction replaced.}
      server_side_tool_usage_details:
        description: The breakdown of the calls to hosted tools.
        anyOf: [{$ref: "#/components/schemas/XAIToolUsage"}, {type: "null"}]
      context_details:
        description: The size of the context at the end.
        anyOf: [{$ref: "#/components/schemas/XAIContextUsage"}, {type: "null"}]
      # The examples in xAI's document have these. No recording does.
      prompt_tokens: {type: integer, description: "The input tokens under a chat completion's name, which is seldom sent."}
      completion_tokens: {type: integer, description: "The output tokens under a chat completion's name, which is seldom sent."}
      prompt_tokens_details: {$ref: "#/components/schemas/XAIChatTokens", description: The breakdown of the prompt tokens.}
      completion_tokens_details: {$ref: "#/components/schemas/XAIChatTokens", description: The breakdown of the completion tokens.}

  - target: $.components.schemas.CompactResource.properties
    x-respgen-replace: true
    x-respgen-optional: true
    update:
      model: {type: string, description: The name of the model that wrote the summary.}

  - target: $.components.schemas.WebSearchTool.properties
    update:
      allowed_domains: {type: [array, "null"], items: {type: string}, description: The only domains to search.}
      excluded_domains: &excludedDomains {type: [array, "null"], items: {type: string}, description: The domains to leave out.}
      enable_image_search: {type: [boolean, "null"], description: Whether the model may also search for images.}
      enable_image_understanding: *seesImages
  - target: $.components.schemas.WebSearchFilters.properties
    update:
      excluded_domains: *excludedDomains
  - target: $.components.schemas['OpenPageAction','FindInPageAction'].properties
    update:
      sources: {type: [array, "null"], items: {$ref: "#/components/schemas/WebSource"}, description: The sources consulted.}

  # A hosted call may come in the form of a function's.
  - target: $.components.schemas['WebSearchCall','CodeInterpreterCall'].properties
    update:
      call_id: *callID
      name: *callName
      arguments: *callArguments

  # Code runs in no container that the caller can name.
  - target: $.components.schemas['CodeInterpreterTool','CodeInterpreterCall'].required[?(@ == 'container' || @ == 'container_id')]
    remove: true

  - target: $.components.schemas.ImageGenerationCall.properties
    update:
      prompt: {type: [string, "null"], description: The prompt that the model wrote for the image.}

  - target: $.components.schemas['InputFileContent','InputFileContentParam'].properties
    x-respgen-replace: true
    update:
      mime_type: {type: [string, "null"], x-go-name: MIMEType, description: The media type of the file's data.}

  - target: $.components.schemas.ResponseOutputTextDoneStreamingEvent.properties
    x-respgen-replace: true
    update:
      annotations: {type: array, items: {$ref: "#/components/schemas/Annotation"}, description: The citations in the text.}

  - target: $.components.schemas.IncludeEnum
    update:
      enum: [no_inline_citations]
      x-enumDescriptions:
        no_inline_citations: that xAI leaves the links to sources out of the text.
