overlay: 1.0.0
info:
  title: OpenAI's tools, items, events and operations
  version: openai-go 3.111

# Each variant takes a tag with the openai slug, as the protocol asks, and the bare tag that OpenAI
# sends and accepts, which is the one written. One schema serves input and output, so it requires
# only what both do.
#
# Schemas and members replace any of the same name, so that a release which adopts one changes no Go type.
actions:
  - target: $.components.schemas
    x-respgen-replace: true
    update:
      # Web search

      WebSearchTool:
        description: A tool with which OpenAI searches the web for the model.
        type: object
        required: [type]
        properties:
          type: {enum: ["openai:web_search", web_search, web_search_2025_08_26], default: web_search}
          filters:
            description: The limits on where to search.
            anyOf: [{$ref: "#/components/schemas/WebSearchFilters"}, {type: "null"}]
          user_location: &userLocation
            description: The place to favor in results.
            anyOf: [{$ref: "#/components/schemas/UserLocation"}, {type: "null"}]
          search_context_size: &contextSize
            description: How much of what is found the model reads.
            anyOf: [{$ref: "#/components/schemas/SearchContextSize"}, {type: "null"}]
          search_content_types: &contentTypes
            description: The kinds of content to search for.
            type: array
            items: {$ref: "#/components/schemas/SearchContentType"}
          external_web_access: {type: boolean, description: "Whether the search may fetch live pages, rather than only cached ones."}
          return_token_budget: {type: string, description: "How many tokens of results the model may get, such as default."}

      WebSearchPreviewTool:
        description: The earlier form of the web search tool.
        type: object
        required: [type]
        properties:
          type: {enum: ["openai:web_search_preview", web_search_preview, web_search_preview_2025_03_11], default: web_search_preview}
          user_location: *userLocation
          search_context_size: *contextSize
          search_content_types: *contentTypes

      WebSearchFilters:
        description: A set of limits on a web search.
        type: object
        properties:
          allowed_domains: {type: [array, "null"], items: {type: string}, description: "The only domains to search, with their subdomains."}
          blocked_domains: {type: [array, "null"], items: {type: string}, description: The domains never to search.}

      UserLocation:
        description: A rough account of where the user is.
        type: object
        required: [type]
        properties:
          type: {const: approximate}
          city: {type: [string, "null"], description: The name of the city.}
          region: {type: [string, "null"], description: The name of the state or region.}
          country: {type: [string, "null"], description: The two-letter ISO code of the country.}
          timezone: {type: [string, "null"], description: The IANA name of the time zone.}

      SearchContextSize:
        description: How much of a search's results a model reads.
        type: string
        enum: [low, medium, high]
        x-enumDescriptions:
          low: the least context, for speed.
          medium: the usual amount.
          high: the most context.

      SearchContentType:
        description: A kind of content that a web search finds.
        type: string
        enum: [text, image]
        x-enumDescriptions:
          text: the text of pages.
          image: pictures.

      WebSearchCall:
        description: A step that the model took on the web.
        x-respgen-call: {tool: [WebSearchTool, WebSearchPreviewTool]}
        type: object
        required: [type, id, status]
        properties:
          type: {enum: ["openai:web_search_call", web_search_call], default: web_search_call}
          id: &id {type: string, description: The id that the server gave the item.}
          status: &toolStatus {$ref: "#/components/schemas/ToolStatus", description: How far the call has got.}
          action: {$ref: "#/components/schemas/WebAction", description: "The step taken, once it is known."}
          results:
            description: The results, when the request includes them.
            type: [array, "null"]
            items: {$ref: "#/components/schemas/WebSearchResult"}

      WebSearchResult:
        description: A page or an image that a web search found.
        type: object
        properties:
          type: {type: string, description: "The kind of result: text_result or image_result."}
          url: {type: string, description: The address of a page.}
          title: {type: string, description: The title of a page.}
          snippet: {type: string, description: The text that the model read of a page.}
          image_url: {type: string, description: The address of an image.}
          thumbnail_url: {type: [string, "null"], description: The address of a small copy of an image.}
          source_website_url: {type: string, description: The address of the page that shows an image.}
          caption: {type: [string, "null"], description: The text that goes with an image.}

      WebAction:
        description: A step of a web search.
        discriminator: {propertyName: type}
        oneOf:
          - $ref: "#/components/schemas/WebSearchAction"
          - $ref: "#/components/schemas/OpenPageAction"
          - $ref: "#/components/schemas/FindInPageAction"

      WebSearchAction:
        description: A query to a search engine.
        type: object
        required: [type]
        properties:
          type: {const: search}
          query: {type: string, description: "The query, where there is only one."}
          queries: {type: array, items: {type: string}, description: The queries that were run.}
          sources:
            description: The sources consulted, when the request includes them.
            type: [array, "null"]
            items: {$ref: "#/components/schemas/WebSource"}

      OpenPageAction:
        description: A visit to a page.
        type: object
        required: [type]
        properties:
          type: {const: open_page}
          url: {type: [string, "null"], description: The address of the page.}

      FindInPageAction:
        description: A search within a page.
        type: object
        required: [type, url, pattern]
        properties:
          type: {const: find_in_page}
          url: {type: string, description: The address of the page.}
          pattern: {type: string, description: The text to find.}

      WebSource:
        description: A page or data feed that a web search consulted.
        type: object
        required: [type]
        properties:
          type: {type: string, description: "The kind of source: url for a page, api for a feed."}
          url: {type: string, description: The address of a page.}
          name: {type: string, description: The name of a feed.}

      WebSearchInProgressEvent:
        description: The event sent when a web search call starts.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type:
            enum: ["openai:response.web_search_call.in_progress", response.web_search_call.in_progress]
            default: response.web_search_call.in_progress
          <<: &itemEvent
            sequence_number: &sequenceNumber {type: integer, description: The position of the event in its stream.}
            item_id: {type: string, description: The id of the item that the event is about.}
            output_index: &outputIndex {type: integer, description: The position of the item in the response's output.}

      WebSearchSearchingEvent:
        description: The event sent while a web search runs.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type:
            enum: ["openai:response.web_search_call.searching", response.web_search_call.searching]
            default: response.web_search_call.searching
          <<: *itemEvent

      WebSearchCompletedEvent:
        description: The event sent when a web search call ends.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type:
            enum: ["openai:response.web_search_call.completed", response.web_search_call.completed]
            default: response.web_search_call.completed
          <<: *itemEvent

      # File search

      FileSearchTool:
        description: A tool with which OpenAI searches uploaded files for the model.
        type: object
        required: [type, vector_store_ids]
        properties:
          type: {enum: ["openai:file_search", file_search], default: file_search}
          vector_store_ids: {type: array, items: {type: string}, description: The ids of the vector stores to search.}
          max_num_results: {type: integer, description: The most results to return.}
          ranking_options: {$ref: "#/components/schemas/RankingOptions", description: The settings for ordering results.}
          filters:
            description: The condition that a file's attributes must meet.
            anyOf: [{$ref: "#/components/schemas/FileFilter"}, {type: "null"}]

      RankingOptions:
        description: The settings for ordering the results of a file search.
        type: object
        properties:
          ranker: {type: string, description: "The name of the ranker, or auto."}
          score_threshold: {type: number, description: "The lowest score, from 0 to 1, that a result may have."}
          hybrid_search: {$ref: "#/components/schemas/HybridSearch", description: The balance between matching by meaning and by keyword.}

      HybridSearch:
        description: A balance between matching by meaning and by keyword.
        type: object
        required: [embedding_weight, text_weight]
        properties:
          embedding_weight: {type: number, description: The weight of a match by meaning.}
          text_weight: {type: number, description: The weight of a match by keyword.}

      FileFilter:
        description: A condition on a file's attributes.
        discriminator: {propertyName: type}
        oneOf:
          - $ref: "#/components/schemas/ComparisonFilter"
          - $ref: "#/components/schemas/CompoundFilter"

      ComparisonFilter:
        description: A comparison of one attribute with a value.
        type: object
        required: [type, key, value]
        properties:
          type:
            description: The operator.
            type: string
            enum: [eq, ne, gt, gte, lt, lte, in, nin]
          key: {type: string, description: The name of the attribute.}
          value: {description: "The string, number or boolean to compare with, or a list for in and nin."}

      CompoundFilter:
        description: A combination of filters.
        type: object
        required: [type, filters]
        properties:
          type:
            description: The operator.
            type: string
            enum: [and, or]
          filters: {type: array, items: {$ref: "#/components/schemas/FileFilter"}, description: The filters to combine.}

      FileSearchCall:
        description: A search that the model made in uploaded files.
        x-respgen-call: {tool: FileSearchTool}
        type: object
        required: [type, id, status, queries]
        properties:
          type: {enum: ["openai:file_search_call", file_search_call], default: file_search_call}
          id: *id
          status: *toolStatus
          queries: {type: array, items: {type: string}, description: The queries that were run.}
          results:
            description: The passages found, when the request includes them.
            type: [array, "null"]
            items: {$ref: "#/components/schemas/FileSearchResult"}

      FileSearchResult:
        description: A passage that a file search found.
        type: object
        properties:
          file_id: &fileID {type: string, description: The id of the file.}
          filename: &filename {type: string, description: The name of the file.}
          vector_store_id: {type: string, description: The id of the vector store that holds the file.}
          text: {type: string, description: The text of the passage.}
          score: {type: number, description: "How relevant the passage is, from 0 to 1."}
          attributes: {type: [object, "null"], additionalProperties: true, description: The labels attached to the file.}

      FileCitation:
        description: A citation of an uploaded file.
        type: object
        required: [type, file_id, filename, index]
        properties:
          type: {enum: ["openai:file_citation", file_citation], default: file_citation}
          file_id: *fileID
          filename: *filename
          index: &index {type: integer, description: The position of the file among those referred to.}

      FileSearchInProgressEvent:
        description: The event sent when a file search call starts.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type:
            enum: ["openai:response.file_search_call.in_progress", response.file_search_call.in_progress]
            default: response.file_search_call.in_progress
          <<: *itemEvent

      FileSearchSearchingEvent:
        description: The event sent while a file search runs.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type:
            enum: ["openai:response.file_search_call.searching", response.file_search_call.searching]
            default: response.file_search_call.searching
          <<: *itemEvent

      FileSearchCompletedEvent:
        description: The event sent when a file search call ends.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type:
            enum: ["openai:response.file_search_call.completed", response.file_search_call.completed]
            default: response.file_search_call.completed
          <<: *itemEvent

      # Code interpreter

      CodeInterpreterTool:
        description: A tool with which OpenAI runs the model's Python code.
        type: object
        required: [type, container]
        properties:
          type: {enum: ["openai:code_interpreter", code_interpreter], default: code_interpreter}
          container: {$ref: "#/components/schemas/Container", description: The sandbox to run the code in.}
          allowed_callers: &allowedCallers
            description: The ways in which the tool may be called.
            type: [array, "null"]
            items: {$ref: "#/components/schemas/CallerType"}

      Container:
        description: "A sandbox for code: the id of one that exists, or the settings for a new one."
        oneOf:
          - type: string
          - $ref: "#/components/schemas/AutoContainer"

      AutoContainer:
        description: The settings for a sandbox that OpenAI makes as needed.
        type: object
        required: [type]
        properties:
          type: {const: auto}
          file_ids: &fileIDs {type: array, items: {type: string}, description: The ids of the uploaded files to put in the container.}
          memory_limit: &memoryLimit {type: [string, "null"], description: "The size of the container's memory, such as 4g."}
          network_policy: &networkPolicy {$ref: "#/components/schemas/NetworkPolicy", description: The rule for what the container may reach.}

      NetworkPolicy:
        description: A rule for what a container may reach over the network.
        type: object
        required: [type]
        properties:
          type: {$ref: "#/components/schemas/NetworkAccess", description: The kind of rule.}
          allowed_domains: {type: array, items: {type: string}, description: The domains on an allowlist.}
          domain_secrets: {type: array, items: {$ref: "#/components/schemas/DomainSecret"}, description: The credentials to use with those domains.}

      NetworkAccess:
        description: How much of the network a container may reach.
        type: string
        enum: [disabled, allowlist]
        x-enumDescriptions:
          disabled: none of it.
          allowlist: only the listed domains.

      DomainSecret:
        description: A credential that a container may use with one domain.
        type: object
        required: [domain, name, value]
        properties:
          domain: {type: string, description: The domain that may receive the secret.}
          name: {type: string, description: The name under which the secret is offered.}
          value: {type: string, description: The secret itself.}

      CodeInterpreterCall:
        description: A run of the model's code in a container.
        x-respgen-call: {tool: CodeInterpreterTool}
        type: object
        required: [type, id, status, container_id, code, outputs]
        properties:
          type: {enum: ["openai:code_interpreter_call", code_interpreter_call], default: code_interpreter_call}
          id: *id
          status: *toolStatus
          container_id: &containerID {type: string, description: The id of the container.}
          code: {type: [string, "null"], description: The source that was run.}
          outputs:
            description: The results of the run, when the request includes them.
            type: [array, "null"]
            items: {$ref: "#/components/schemas/CodeOutput"}

      CodeOutput:
        description: A result of running code.
        discriminator: {propertyName: type}
        oneOf:
          - $ref: "#/components/schemas/CodeLogs"
          - $ref: "#/components/schemas/CodeImage"

      CodeLogs:
        description: The text that a run of code printed.
        type: object
        required: [type, logs]
        properties:
          type: {const: logs}
          logs: {type: string, description: The printed text.}

      CodeImage:
        description: An image that a run of code drew.
        type: object
        required: [type, url]
        properties:
          type: {const: image}
          url: {type: string, description: The address of the image.}

      ContainerFileCitation:
        description: A citation of a file in a container for a span of the text.
        type: object
        required: [type, container_id, file_id, filename, start_index, end_index]
        properties:
          type: {enum: ["openai:container_file_citation", container_file_citation], default: container_file_citation}
          container_id: *containerID
          file_id: *fileID
          filename: *filename
          start_index: {type: integer, description: The character position at which the span starts.}
          end_index: {type: integer, description: The character position at which the span ends.}

      FilePath:
        description: A link to a file that the model made.
        type: object
        required: [type, file_id, index]
        properties:
          type: {enum: ["openai:file_path", file_path], default: file_path}
          file_id: *fileID
          index: *index

      CodeInterpreterInProgressEvent:
        description: The event sent when a code interpreter call starts.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type:
            enum: ["openai:response.code_interpreter_call.in_progress", response.code_interpreter_call.in_progress]
            default: response.code_interpreter_call.in_progress
          <<: *itemEvent

      CodeInterpreterInterpretingEvent:
        description: The event sent while the model's code runs.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type:
            enum: ["openai:response.code_interpreter_call.interpreting", response.code_interpreter_call.interpreting]
            default: response.code_interpreter_call.interpreting
          <<: *itemEvent

      CodeInterpreterCompletedEvent:
        description: The event sent when a code interpreter call ends.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type:
            enum: ["openai:response.code_interpreter_call.completed", response.code_interpreter_call.completed]
            default: response.code_interpreter_call.completed
          <<: *itemEvent

      CodeInterpreterCodeDeltaEvent:
        description: The event that carries the next piece of the code to run.
        x-respgen-streams: {item: CodeInterpreterCall, member: code}
        type: object
        required: [type, sequence_number, item_id, output_index, delta]
        properties:
          type:
            enum: ["openai:response.code_interpreter_call_code.delta", response.code_interpreter_call_code.delta]
            default: response.code_interpreter_call_code.delta
          <<: *itemEvent
          delta: &delta {type: string, description: The text to append.}
          obfuscation: &obfuscation {type: string, description: The meaningless padding that hides the size of the delta.}

      CodeInterpreterCodeDoneEvent:
        description: The event that carries the whole code to run.
        x-respgen-streams: {item: CodeInterpreterCall, member: code}
        type: object
        required: [type, sequence_number, item_id, output_index, code]
        properties:
          type:
            enum: ["openai:response.code_interpreter_call_code.done", response.code_interpreter_call_code.done]
            default: response.code_interpreter_call_code.done
          <<: *itemEvent
          code: &wholeText {type: string, description: The finished text.}

      # Image generation

      ImageGenerationTool:
        description: A tool with which OpenAI draws and edits images for the model.
        type: object
        required: [type]
        properties:
          type: {enum: ["openai:image_generation", image_generation], default: image_generation}
          model: {type: string, description: The name of the image model.}
          action: &imageAction {$ref: "#/components/schemas/ImageAction", description: The choice between a new image and an edit.}
          size: &imageSize {type: string, description: "The width and height in pixels, such as 1024x1536, or auto."}
          quality: &imageQuality {$ref: "#/components/schemas/ImageQuality", description: How much work goes into the image.}
          background: &imageBackground {$ref: "#/components/schemas/ImageBackground", description: The kind of background.}
          output_format: &imageFormat {$ref: "#/components/schemas/ImageFormat", description: The file format of the image.}
          output_compression:
            description: The compression level of a JPEG or WebP image, from 0 to 100.
            type: integer
            minimum: 0
            maximum: 100
          moderation: {type: string, description: "How strictly images are screened: auto or low."}
          input_fidelity: {type: [string, "null"], description: "How closely an edit keeps to its input: low or high."}
          input_image_mask: {$ref: "#/components/schemas/ImageMask", description: The mask that marks the area to edit.}
          partial_images: {type: integer, minimum: 0, maximum: 3, description: How many previews to stream before the final image.}
          "n": {type: integer, description: How many images a call makes.}
          complexity: {type: [string, "null"], description: "How much planning goes into the image: low, medium or high."}
          frame_count: {type: [integer, "null"], description: The number of frames in a GIF.}
          frame_duration_ms: {type: [integer, "null"], description: "How long each frame of a GIF shows, in milliseconds."}
          svg:
            description: The settings for an image in SVG.
            x-go-name: SVG
            anyOf: [{$ref: "#/components/schemas/SVGOptions"}, {type: "null"}]

      SVGOptions:
        description: The settings for the model that writes an SVG image.
        type: object
        properties:
          model: &svgModel {type: [string, "null"], description: The name of the model that writes the SVG.}
          reasoning: &reasoning
            description: The settings for reasoning.
            anyOf: [{$ref: "#/components/schemas/ReasoningParam"}, {type: "null"}]

      SVGUsage:
        description: A count of the tokens that writing an SVG image took.
        type: object
        properties:
          model: *svgModel
          input_tokens: {type: integer, description: The number of tokens read.}
          output_tokens: {type: integer, description: The number of tokens written.}
          reasoning_tokens: {type: integer, description: The number of tokens spent on reasoning.}
          total_tokens: {type: integer, description: The number of tokens read and written.}

      ImageError:
        description: The reason that an image was not drawn.
        type: object
        properties:
          type: {type: string, description: The class of the failure.}
          code: {type: [string, "null"], description: "The name of the failure, such as moderation_blocked."}
          message: {type: string, description: "The account of the failure, for people."}
          param: {type: [string, "null"], description: The member of the request that is at fault.}
          moderation_details:
            description: The grounds on which screening stopped the image.
            anyOf: [{$ref: "#/components/schemas/ImageModeration"}, {type: "null"}]

      ImageModeration:
        description: The grounds on which screening stopped an image.
        type: object
        properties:
          categories: {type: array, items: {type: string}, description: The kinds of harm that were found.}
          moderation_stage: {type: string, description: "The side that was stopped: input, output or unknown."}

      ImageMask:
        description: An image that marks the area of another to edit.
        type: object
        properties:
          image_url: &imageURL {type: [string, "null"], description: The address of the image or a data URL that holds it.}
          file_id: &uploadID {type: [string, "null"], description: The id of an uploaded file that holds the content.}

      ImageAction:
        description: A choice between drawing a new image and editing one.
        type: string
        enum: [generate, edit, auto]
        x-enumDescriptions:
          generate: a new image.
          edit: a change to an image in the conversation.
          auto: that the model decides.

      ImageQuality:
        description: How much work goes into a generated image.
        type: string
        enum: [low, medium, high, xhigh, max, auto]
        x-enumDescriptions:
          low: a quick draft.
          medium: a balance of speed and detail.
          high: fine detail.
          xhigh: finer detail, on the models that offer it.
          max: the most detail that a model offers.
          auto: that the model decides.

      ImageBackground:
        description: A kind of background for a generated image.
        type: string
        enum: [transparent, opaque, auto]
        x-enumDescriptions:
          transparent: a background that shows what is behind it.
          opaque: a solid background.
          auto: that the model decides.

      ImageFormat:
        description: A file format for a generated image.
        type: string
        enum: [png, webp, jpeg, gif, svg]
        x-enum-varnames: [ImageFormatPNG, ImageFormatWebP, ImageFormatJPEG, ImageFormatGIF, ImageFormatSVG]
        x-enumDescriptions:
          png: PNG.
          webp: WebP.
          jpeg: JPEG.
          gif: an animated GIF.
          svg: SVG.

      ImageGenerationCall:
        description: An image that the model had drawn. Its id alone refers to a stored one.
        x-respgen-call: {tool: ImageGenerationTool}
        type: object
        required: [type, id]
        properties:
          type: {enum: ["openai:image_generation_call", image_generation_call], default: image_generation_call}
          id: *id
          status: *toolStatus
          result: {type: [string, "null"], x-respgen-required: true, description: The image in base64.}
          revised_prompt: {type: [string, "null"], description: The prompt as the model reworded it.}
          action: *imageAction
          size: *imageSize
          quality: *imageQuality
          background: *imageBackground
          output_format: *imageFormat
          error:
            description: The reason that the call failed.
            anyOf: [{$ref: "#/components/schemas/ImageError"}, {type: "null"}]
          svg_usage:
            description: The tokens that an image in SVG took.
            x-go-name: SVGUsage
            anyOf: [{$ref: "#/components/schemas/SVGUsage"}, {type: "null"}]

      ImageGenerationInProgressEvent:
        description: The event sent when an image generation call starts.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type:
            enum: ["openai:response.image_generation_call.in_progress", response.image_generation_call.in_progress]
            default: response.image_generation_call.in_progress
          <<: *itemEvent

      ImageGenerationGeneratingEvent:
        description: The event sent while an image is being drawn.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type:
            enum: ["openai:response.image_generation_call.generating", response.image_generation_call.generating]
            default: response.image_generation_call.generating
          <<: *itemEvent

      ImageGenerationCompletedEvent:
        description: The event sent when an image generation call ends.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type:
            enum: ["openai:response.image_generation_call.completed", response.image_generation_call.completed]
            default: response.image_generation_call.completed
          <<: *itemEvent

      ImageGenerationPartialImageEvent:
        description: The event that carries a preview of an image.
        type: object
        required: [type, sequence_number, item_id, output_index, partial_image_index, partial_image_b64]
        properties:
          type:
            enum: ["openai:response.image_generation_call.partial_image", response.image_generation_call.partial_image]
            default: response.image_generation_call.partial_image
          <<: *itemEvent
          partial_image_index: {type: integer, description: The position of the preview among those of the call.}
          partial_image_b64: {type: string, description: The preview in base64.}
          size: *imageSize
          quality: *imageQuality
          background: *imageBackground
          output_format: *imageFormat

      # MCP

      MCPTool:
        description: A Model Context Protocol server whose tools OpenAI calls for the model.
        type: object
        required: [type, server_label]
        properties:
          type: {enum: ["openai:mcp", mcp], default: mcp}
          server_label: &serverLabel {type: string, description: The name that stands for the MCP server in the conversation.}
          server_url: {type: [string, "null"], description: The address of the server.}
          connector_id:
            description: The id of one of OpenAI's connectors, such as connector_gmail, in place of an address.
            type: [string, "null"]
          tunnel_id: {type: [string, "null"], description: "The id of a tunnel to a private server, in place of an address."}
          server_description: {type: [string, "null"], description: The text that tells the model what the server is for.}
          authorization: {type: [string, "null"], description: The OAuth access token to present to the server.}
          headers: {type: [object, "null"], additionalProperties: {type: string}, description: The HTTP headers to send to the server.}
          allowed_tools:
            description: The server's tools that the model may call.
            anyOf: [{$ref: "#/components/schemas/MCPAllowedTools"}, {type: "null"}]
          require_approval:
            description: The rule for which calls wait for the caller's consent.
            anyOf: [{$ref: "#/components/schemas/MCPApproval"}, {type: "null"}]
          allowed_callers: *allowedCallers
          defer_loading: &deferLoading {type: boolean, description: Whether the definition is kept from the model until a tool search finds it.}

      MCPAllowedTools:
        description: "A selection of an MCP server's tools: a list of names, or a filter."
        oneOf:
          - {type: array, items: {type: string}}
          - $ref: "#/components/schemas/MCPToolFilter"

      MCPToolFilter:
        description: A condition that selects some of an MCP server's tools.
        type: object
        properties:
          tool_names: {type: array, items: {type: string}, description: The names of the tools.}
          read_only: {type: boolean, description: Whether to select the tools that are marked as changing nothing.}

      MCPApproval:
        description: "A rule for which MCP calls need consent: one for all tools, or a filter."
        oneOf:
          - $ref: "#/components/schemas/MCPApprovalMode"
          - $ref: "#/components/schemas/MCPApprovalFilter"

      MCPApprovalMode:
        description: A rule of consent for all the tools of an MCP server.
        type: string
        enum: [always, never]
        x-enumDescriptions:
          always: that every call waits for consent.
          never: that no call waits for consent.

      MCPApprovalFilter:
        description: A rule of consent that differs from tool to tool.
        type: object
        properties:
          always: {$ref: "#/components/schemas/MCPToolFilter", description: The tools whose calls wait for consent.}
          never: {$ref: "#/components/schemas/MCPToolFilter", description: The tools whose calls go ahead without it.}

      MCPListTools:
        description: A listing of the tools that an MCP server offers.
        x-respgen-verbatim: true
        type: object
        required: [type, id, server_label, tools]
        properties:
          type: {enum: ["openai:mcp_list_tools", mcp_list_tools], default: mcp_list_tools}
          id: *id
          server_label: *serverLabel
          tools: {type: array, items: {$ref: "#/components/schemas/MCPToolInfo"}, description: The tools on offer.}
          error: {type: [string, "null"], description: The reason that the listing failed.}

      MCPToolInfo:
        description: A tool as an MCP server describes it.
        type: object
        required: [name, input_schema]
        properties:
          name: &toolName {type: string, description: The name of the tool.}
          description: &toolDescription {type: [string, "null"], description: The text that tells the model what the tool does and when to use it.}
          input_schema: {type: object, additionalProperties: true, description: The JSON Schema of the tool's arguments.}
          annotations: {type: [object, "null"], additionalProperties: true, description: The server's hints about how the tool behaves.}

      MCPCall:
        description: A call that OpenAI made to a tool of an MCP server.
        x-respgen-call: {tool: [MCPTool]}
        type: object
        required: [type, id, server_label, name, arguments]
        properties:
          type: {enum: ["openai:mcp_call", mcp_call], default: mcp_call}
          id: *id
          status: *toolStatus
          server_label: *serverLabel
          name: *toolName
          arguments: &arguments {type: string, description: "The tool's arguments, as JSON text."}
          output: {type: [string, "null"], description: The result of the call.}
          error:
            description: The reason that the call failed.
            anyOf: [{$ref: "#/components/schemas/MCPFailure"}, {type: "null"}]
          approval_request_id: {type: [string, "null"], description: The id of the request for consent that preceded the call.}

      MCPFailure:
        description: "The reason that an MCP call failed: a message, or the details."
        oneOf:
          - type: string
          - $ref: "#/components/schemas/MCPError"

      MCPError:
        description: The details of a failed MCP call.
        type: object
        required: [type]
        properties:
          type: {type: string, description: "The level that failed: http_error, mcp_protocol_error or mcp_tool_execution_error."}
          code: {type: integer, description: The HTTP status or protocol error code.}
          message: {type: string, description: The account of an HTTP or protocol failure.}
          content: {description: The reply of a tool that failed.}

      MCPApprovalRequest:
        description: A request for the caller's consent to an MCP call.
        x-respgen-call:
          tool: [MCPTool]
          output: MCPApprovalResponse
          id: id
          outputId: approval_request_id
          failure: {approve: false, reason: $text}
        x-respgen-verbatim: true
        type: object
        required: [type, id, server_label, name, arguments]
        properties:
          type: {enum: ["openai:mcp_approval_request", mcp_approval_request], default: mcp_approval_request}
          id: *id
          server_label: *serverLabel
          name: *toolName
          arguments: *arguments

      MCPApprovalResponse:
        description: The caller's answer to a request for consent.
        x-respgen-verbatim: true
        type: object
        required: [type, approval_request_id, approve]
        properties:
          type: {enum: ["openai:mcp_approval_response", mcp_approval_response], default: mcp_approval_response}
          id: &nullableID {type: [string, "null"], description: The id that the server gave the item.}
          approval_request_id: {type: string, description: The id of the request being answered.}
          approve: {type: boolean, description: Whether the call may go ahead.}
          reason: {type: [string, "null"], description: The grounds for the answer.}

      MCPListToolsInProgressEvent:
        description: The event sent when an MCP server is asked for its tools.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type:
            enum: ["openai:response.mcp_list_tools.in_progress", response.mcp_list_tools.in_progress]
            default: response.mcp_list_tools.in_progress
          <<: *itemEvent

      MCPListToolsCompletedEvent:
        description: The event sent when an MCP server has listed its tools.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type:
            enum: ["openai:response.mcp_list_tools.completed", response.mcp_list_tools.completed]
            default: response.mcp_list_tools.completed
          <<: *itemEvent

      MCPListToolsFailedEvent:
        description: The event sent when an MCP server's tools could not be listed.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type: {enum: ["openai:response.mcp_list_tools.failed", response.mcp_list_tools.failed], default: response.mcp_list_tools.failed}
          <<: *itemEvent

      MCPCallInProgressEvent:
        description: The event sent when an MCP call starts.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type: {enum: ["openai:response.mcp_call.in_progress", response.mcp_call.in_progress], default: response.mcp_call.in_progress}
          <<: *itemEvent

      MCPCallCompletedEvent:
        description: The event sent when an MCP call succeeds.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type: {enum: ["openai:response.mcp_call.completed", response.mcp_call.completed], default: response.mcp_call.completed}
          <<: *itemEvent

      MCPCallFailedEvent:
        description: The event sent when an MCP call fails.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type: {enum: ["openai:response.mcp_call.failed", response.mcp_call.failed], default: response.mcp_call.failed}
          <<: *itemEvent

      MCPCallArgumentsDeltaEvent:
        description: The event that carries the next piece of an MCP call's arguments.
        x-respgen-streams: {item: MCPCall, member: arguments}
        type: object
        required: [type, sequence_number, item_id, output_index, delta]
        properties:
          type:
            enum: ["openai:response.mcp_call_arguments.delta", response.mcp_call_arguments.delta]
            default: response.mcp_call_arguments.delta
          <<: *itemEvent
          delta: *delta
          obfuscation: *obfuscation

      MCPCallArgumentsDoneEvent:
        description: The event that carries the whole arguments of an MCP call.
        x-respgen-streams: {item: MCPCall, member: arguments}
        type: object
        required: [type, sequence_number, item_id, output_index, arguments]
        properties:
          type:
            enum: ["openai:response.mcp_call_arguments.done", response.mcp_call_arguments.done]
            default: response.mcp_call_arguments.done
          <<: *itemEvent
          arguments: *arguments

      # Shell

      ShellTool:
        description: A tool with which the model runs shell commands, in a container or on the caller's machine.
        type: object
        required: [type]
        properties:
          type: {enum: ["openai:shell", shell], default: shell}
          environment: &environment
            description: The place where the commands run.
            anyOf: [{$ref: "#/components/schemas/ShellEnvironment"}, {type: "null"}]
          allowed_callers: *allowedCallers

      ShellEnvironment:
        description: A place where shell commands run.
        discriminator: {propertyName: type}
        oneOf:
          - $ref: "#/components/schemas/AutoEnvironment"
          - $ref: "#/components/schemas/ContainerEnvironment"
          - $ref: "#/components/schemas/LocalEnvironment"

      AutoEnvironment:
        description: A container that OpenAI makes for the shell.
        type: object
        required: [type]
        properties:
          type: {const: container_auto}
          file_ids: *fileIDs
          memory_limit: *memoryLimit
          network_policy: *networkPolicy
          skills: {type: array, items: {$ref: "#/components/schemas/Skill"}, description: The skills to install in the container.}

      ContainerEnvironment:
        description: A container that already exists.
        type: object
        required: [type, container_id]
        properties:
          type: {const: container_reference}
          container_id: *containerID

      LocalEnvironment:
        description: The caller's own machine.
        type: object
        required: [type]
        properties:
          type: {const: local}
          skills: {type: array, items: {$ref: "#/components/schemas/LocalSkill"}, description: The skills installed there.}

      Skill:
        description: A bundle of instructions and files for a container.
        discriminator: {propertyName: type}
        oneOf:
          - $ref: "#/components/schemas/SkillReference"
          - $ref: "#/components/schemas/InlineSkill"

      SkillReference:
        description: A pointer to an uploaded skill.
        type: object
        required: [type, skill_id]
        properties:
          type: {const: skill_reference}
          skill_id: {type: string, description: The id of the skill.}
          version: {type: string, description: "The number of the version to use, or latest."}

      InlineSkill:
        description: A skill that travels in the request.
        type: object
        required: [type, name, description, source]
        properties:
          type: {const: inline}
          name: &skillName {type: string, description: The name of the skill.}
          description: &skillDescription {type: string, description: The text that tells the model what the skill is for.}
          source: {$ref: "#/components/schemas/SkillSource", description: The files of the skill.}

      SkillSource:
        description: A ZIP archive of a skill's files.
        type: object
        required: [type, media_type, data]
        properties:
          type: {const: base64}
          media_type: {const: application/zip, description: The format of the archive.}
          data: {type: string, description: The archive in base64.}

      LocalSkill:
        description: A skill on the caller's machine.
        type: object
        required: [name, description, path]
        properties:
          name: *skillName
          description: *skillDescription
          path: {type: string, description: The directory that holds the skill.}

      ShellCall:
        description: A model's request to run shell commands.
        x-respgen-call:
          tool: [ShellTool]
          output: ShellCallOutput
          repeats: [caller]
          failure: {output: [{stdout: "", stderr: $text, outcome: {type: exit, exit_code: 1}}]}
        type: object
        required: [type, call_id, action]
        properties:
          type: {enum: ["openai:shell_call", shell_call], default: shell_call}
          id: *nullableID
          status: &status
            description: How far the item has got.
            anyOf: [{$ref: "#/components/schemas/ItemStatus"}, {type: "null"}]
          call_id: &callID {type: string, description: The key that pairs a call with its output.}
          action: {$ref: "#/components/schemas/ShellAction", description: The commands and their limits.}
          environment: *environment
          caller: &caller
            description: The origin of the call.
            anyOf: [{$ref: "#/components/schemas/Caller"}, {type: "null"}]
          created_by: &createdBy {type: string, readOnly: true, description: The name of whoever made the item.}

      ShellAction:
        description: A series of shell commands, with limits on their run.
        type: object
        required: [commands]
        properties:
          commands: {type: array, items: {type: string}, description: "The command lines, in the order to run them."}
          timeout_ms: &timeout {type: [integer, "null"], description: "The longest time to allow, in milliseconds."}
          max_output_length: &maxOutputLength {type: [integer, "null"], description: The most characters of output to keep.}

      ShellCallOutput:
        description: The result of a shell call, for the model to read.
        type: object
        required: [type, call_id, output]
        properties:
          type: {enum: ["openai:shell_call_output", shell_call_output], default: shell_call_output}
          id: *nullableID
          status: *status
          call_id: *callID
          output: &shellResults {type: array, items: {$ref: "#/components/schemas/ShellResult"}, description: The results of the commands.}
          max_output_length: *maxOutputLength
          caller: *caller
          created_by: *createdBy

      ShellResult:
        description: The result of one shell command.
        type: object
        required: [stdout, stderr, outcome]
        properties:
          stdout: &stdout {type: string, description: The text written to standard output.}
          stderr: &stderr {type: string, description: The text written to standard error.}
          outcome: {$ref: "#/components/schemas/ShellOutcome", description: How the command ended.}
          created_by: *createdBy

      ShellOutcome:
        description: How a shell command ended.
        discriminator: {propertyName: type}
        oneOf:
          - $ref: "#/components/schemas/ShellExit"
          - $ref: "#/components/schemas/ShellTimeout"

      ShellExit:
        description: The outcome of a command that ran to its end.
        type: object
        required: [type, exit_code]
        properties:
          type: {const: exit}
          exit_code: {type: integer, description: The command's exit status.}

      ShellTimeout:
        description: The outcome of a command that ran out of time.
        type: object
        required: [type]
        properties:
          type: {const: timeout}

      ShellCommandAddedEvent:
        description: The event that opens a command of a shell call.
        type: object
        required: [type, sequence_number, output_index, command_index, command]
        properties:
          type:
            enum: ["openai:response.shell_call_command.added", response.shell_call_command.added]
            default: response.shell_call_command.added
          sequence_number: *sequenceNumber
          output_index: *outputIndex
          command_index: &commandIndex {type: integer, description: The position of the command in the call.}
          command: {type: string, description: The command line as it starts out.}

      ShellCommandDeltaEvent:
        description: The event that carries the next piece of a shell command.
        type: object
        required: [type, sequence_number, output_index, command_index, delta]
        properties:
          type:
            enum: ["openai:response.shell_call_command.delta", response.shell_call_command.delta]
            default: response.shell_call_command.delta
          sequence_number: *sequenceNumber
          output_index: *outputIndex
          command_index: *commandIndex
          delta: *delta
          obfuscation: *obfuscation

      ShellCommandDoneEvent:
        description: The event that carries a whole shell command.
        type: object
        required: [type, sequence_number, output_index, command_index, command]
        properties:
          type:
            enum: ["openai:response.shell_call_command.done", response.shell_call_command.done]
            default: response.shell_call_command.done
          sequence_number: *sequenceNumber
          output_index: *outputIndex
          command_index: *commandIndex
          command: *wholeText

      ShellOutputDeltaEvent:
        description: The event that carries the next piece of a command's output.
        type: object
        required: [type, sequence_number, item_id, output_index, command_index, delta]
        properties:
          type:
            enum: ["openai:response.shell_call_output_content.delta", response.shell_call_output_content.delta]
            default: response.shell_call_output_content.delta
          <<: *itemEvent
          command_index: *commandIndex
          delta: {$ref: "#/components/schemas/ShellOutputDelta", description: The output to append.}

      ShellOutputDoneEvent:
        description: The event that carries the whole output of a command.
        type: object
        required: [type, sequence_number, item_id, output_index, command_index, output]
        properties:
          type:
            enum: ["openai:response.shell_call_output_content.done", response.shell_call_output_content.done]
            default: response.shell_call_output_content.done
          <<: *itemEvent
          command_index: *commandIndex
          output: *shellResults

      ShellOutputDelta:
        description: A piece of a running command's output.
        type: object
        properties:
          stdout: *stdout
          stderr: *stderr

      LocalShellTool:
        description: The earlier form of the shell tool, which runs only on the caller's machine.
        type: object
        required: [type]
        properties:
          type: {enum: ["openai:local_shell", local_shell], default: local_shell}

      LocalShellCall:
        description: A model's request that the caller run a program.
        x-respgen-call: {tool: LocalShellTool, output: LocalShellCallOutput}
        type: object
        required: [type, id, status, call_id, action]
        properties:
          type: {enum: ["openai:local_shell_call", local_shell_call], default: local_shell_call}
          id: *id
          status: &requiredStatus {$ref: "#/components/schemas/ItemStatus", description: How far the item has got.}
          call_id: *callID
          action: {$ref: "#/components/schemas/LocalShellAction", description: The program to run.}

      LocalShellAction:
        description: A program to run, with its surroundings.
        type: object
        required: [type, command, env]
        properties:
          type: {const: exec}
          command: {type: array, items: {type: string}, description: The program and its arguments.}
          env: {type: object, additionalProperties: {type: string}, description: The environment variables to set.}
          working_directory: {type: [string, "null"], description: The directory to run in.}
          user: {type: [string, "null"], description: The account to run as.}
          timeout_ms: *timeout

      LocalShellCallOutput:
        description: The result of a local shell call, for the model to read.
        type: object
        required: [type, call_id, output]
        properties:
          type: {enum: ["openai:local_shell_call_output", local_shell_call_output], default: local_shell_call_output}
          id: *nullableID
          status: *status
          call_id: *callID
          output: {type: string, description: The output of the program.}

      # Apply patch

      ApplyPatchTool:
        description: A tool with which the model asks the caller to change files.
        type: object
        required: [type]
        properties:
          type: {enum: ["openai:apply_patch", apply_patch], default: apply_patch}
          allowed_callers: *allowedCallers

      ApplyPatchCall:
        description: A model's request that the caller change a file.
        x-respgen-call: {tool: [ApplyPatchTool], output: ApplyPatchCallOutput, repeats: [caller], failure: {status: failed, output: $text}}
        type: object
        required: [type, status, call_id, operation]
        properties:
          type: {enum: ["openai:apply_patch_call", apply_patch_call], default: apply_patch_call}
          id: *nullableID
          status: *requiredStatus
          call_id: *callID
          operation: {$ref: "#/components/schemas/Patch", description: The change to make.}
          caller: *caller
          created_by: *createdBy

      Patch:
        description: A change to one file.
        type: object
        required: [type, path]
        properties:
          type: {$ref: "#/components/schemas/PatchType", description: The kind of change.}
          path: {type: string, description: "The path of the file, from the root of the workspace."}
          diff: {type: string, description: The change as a diff. A deletion has none.}

      PatchType:
        description: A kind of change to a file.
        type: string
        enum: [create_file, update_file, delete_file]
        x-enumDescriptions:
          create_file: that the file is new.
          update_file: that the file is edited.
          delete_file: that the file is removed.

      ApplyPatchCallOutput:
        description: The result of applying a patch, for the model to read.
        type: object
        required: [type, status, call_id]
        properties:
          type: {enum: ["openai:apply_patch_call_output", apply_patch_call_output], default: apply_patch_call_output}
          id: *nullableID
          status: {$ref: "#/components/schemas/ToolStatus", description: "How the attempt ended: completed or failed."}
          call_id: *callID
          output: {type: [string, "null"], description: The log of the attempt.}
          caller: *caller
          created_by: *createdBy

      ApplyPatchDiffDeltaEvent:
        description: The event that carries the next piece of a patch's diff.
        x-respgen-streams: {item: ApplyPatchCall, member: operation.diff}
        type: object
        required: [type, sequence_number, item_id, output_index, delta]
        properties:
          type:
            enum: ["openai:response.apply_patch_call_operation_diff.delta", response.apply_patch_call_operation_diff.delta]
            default: response.apply_patch_call_operation_diff.delta
          <<: *itemEvent
          delta: *delta
          obfuscation: *obfuscation

      ApplyPatchDiffDoneEvent:
        description: The event that carries the whole diff of a patch.
        x-respgen-streams: {item: ApplyPatchCall, member: operation.diff}
        type: object
        required: [type, sequence_number, item_id, output_index, diff]
        properties:
          type:
            enum: ["openai:response.apply_patch_call_operation_diff.done", response.apply_patch_call_operation_diff.done]
            default: response.apply_patch_call_operation_diff.done
          <<: *itemEvent
          diff: *wholeText

      # Computer use

      ComputerTool:
        description: A tool with which the model works a screen, mouse and keyboard through the caller.
        type: object
        required: [type]
        properties:
          type: {enum: ["openai:computer", computer], default: computer}

      ComputerPreviewTool:
        description: The earlier form of the computer tool, which is told about the screen.
        type: object
        required: [type, environment, display_width, display_height]
        properties:
          type: {enum: ["openai:computer_use_preview", computer_use_preview], default: computer_use_preview}
          environment: {type: string, description: "The system being controlled: browser, linux, mac, ubuntu or windows."}
          display_width: {type: integer, description: The width of the screen in pixels.}
          display_height: {type: integer, description: The height of the screen in pixels.}

      ComputerCall:
        description: A model's request that the caller act on the computer.
        x-respgen-call: {tool: [ComputerTool, ComputerPreviewTool], output: ComputerCallOutput}
        type: object
        required: [type, id, status, call_id]
        properties:
          type: {enum: ["openai:computer_call", computer_call], default: computer_call}
          id: *id
          status: *requiredStatus
          call_id: *callID
          action:
            description: The step to take, where there is only one.
            anyOf: [{$ref: "#/components/schemas/ComputerAction"}, {type: "null"}]
          actions: {type: [array, "null"], items: {$ref: "#/components/schemas/ComputerAction"}, description: "The steps to take, in order."}
          pending_safety_checks:
            description: The warnings that the caller must acknowledge to go on.
            type: array
            items: {$ref: "#/components/schemas/SafetyCheck"}
            x-respgen-required: true

      ComputerAction:
        description: A step to take on a computer.
        discriminator: {propertyName: type}
        oneOf:
          - $ref: "#/components/schemas/ClickAction"
          - $ref: "#/components/schemas/DoubleClickAction"
          - $ref: "#/components/schemas/DragAction"
          - $ref: "#/components/schemas/KeyPressAction"
          - $ref: "#/components/schemas/MoveAction"
          - $ref: "#/components/schemas/ScreenshotAction"
          - $ref: "#/components/schemas/ScrollAction"
          - $ref: "#/components/schemas/TypeAction"
          - $ref: "#/components/schemas/WaitAction"

      ClickAction:
        description: A click of a mouse button.
        type: object
        required: [type, button, x, "y"]
        properties:
          type: {const: click}
          button: {$ref: "#/components/schemas/MouseButton", description: The button to press.}
          x: &x {type: integer, description: "The distance from the left of the screen, in pixels."}
          "y": &y {type: integer, description: "The distance from the top of the screen, in pixels."}
          keys: &heldKeys {type: [array, "null"], items: {type: string}, description: The keys to hold down meanwhile.}

      DoubleClickAction:
        description: A double click of the mouse.
        type: object
        required: [type, x, "y"]
        properties:
          type: {const: double_click}
          x: *x
          "y": *y
          keys: {<<: *heldKeys, x-respgen-required: true}

      DragAction:
        description: A drag of the mouse along a path.
        type: object
        required: [type, path]
        properties:
          type: {const: drag}
          path: {type: array, items: {$ref: "#/components/schemas/Point"}, description: "The points to pass through, in order."}
          keys: *heldKeys

      KeyPressAction:
        description: A press of a key or a combination of keys.
        type: object
        required: [type, keys]
        properties:
          type: {const: keypress}
          keys: {type: array, items: {type: string}, description: The keys to press together.}

      MoveAction:
        description: A move of the mouse pointer.
        type: object
        required: [type, x, "y"]
        properties:
          type: {const: move}
          x: *x
          "y": *y
          keys: *heldKeys

      ScreenshotAction:
        description: A request for a picture of the screen.
        type: object
        required: [type]
        properties:
          type: {const: screenshot}

      ScrollAction:
        description: A scroll with the pointer at a given place.
        type: object
        required: [type, x, "y", scroll_x, scroll_y]
        properties:
          type: {const: scroll}
          x: *x
          "y": *y
          scroll_x: {type: integer, description: The distance to scroll to the right.}
          scroll_y: {type: integer, description: The distance to scroll down.}
          keys: *heldKeys

      TypeAction:
        description: A request to type text.
        type: object
        required: [type, text]
        properties:
          type: {const: type}
          text: {type: string, description: The text to type.}

      WaitAction:
        description: A short pause.
        type: object
        required: [type]
        properties:
          type: {const: wait}

      Point:
        description: A place on a screen.
        type: object
        required: [x, "y"]
        properties:
          x: *x
          "y": *y

      MouseButton:
        description: A button of a mouse.
        type: string
        enum: [left, right, wheel, back, forward]
        x-enumDescriptions:
          left: the main button.
          right: the secondary button.
          wheel: the middle button.
          back: the side button that goes back.
          forward: the side button that goes forward.

      SafetyCheck:
        description: A warning about a step on the computer.
        type: object
        required: [id]
        properties:
          id: {type: string, description: The id of the warning.}
          code: {type: [string, "null"], description: The kind of risk.}
          message: {type: [string, "null"], description: "The account of the risk, for people."}

      ComputerCallOutput:
        description: The result of a computer call, for the model to look at.
        type: object
        required: [type, call_id, output]
        properties:
          type: {enum: ["openai:computer_call_output", computer_call_output], default: computer_call_output}
          id: *nullableID
          status:
            description: How far the call has got.
            anyOf: [{$ref: "#/components/schemas/ToolStatus"}, {type: "null"}]
          call_id: *callID
          output: {$ref: "#/components/schemas/ComputerScreenshot", description: The screen after the call.}
          acknowledged_safety_checks:
            description: The warnings that the caller has accepted.
            type: [array, "null"]
            items: {$ref: "#/components/schemas/SafetyCheck"}
          created_by: *createdBy

      ComputerScreenshot:
        description: A picture of a computer's screen.
        type: object
        required: [type]
        properties:
          type: {enum: ["openai:computer_screenshot", computer_screenshot], default: computer_screenshot}
          image_url: *imageURL
          file_id: *uploadID
          detail: {$ref: "#/components/schemas/ImageDetail", description: How closely the model looks at the image.}
          prompt_cache_breakpoint: &breakpoint
            description: The mark that ends a reusable prefix of the prompt at this part.
            anyOf: [{$ref: "#/components/schemas/CacheBreakpoint"}, {type: "null"}]

      # Custom tools

      CustomTool:
        description: A tool that the caller runs, whose input is text rather than JSON arguments.
        type: object
        required: [type, name]
        properties:
          type: {enum: ["openai:custom", custom], default: custom}
          name: *toolName
          description: *toolDescription
          format: {$ref: "#/components/schemas/CustomFormat", description: The form that the input takes.}
          allowed_callers: *allowedCallers
          defer_loading: *deferLoading
          async: &asyncTool {type: boolean, description: Whether the model may go on while a call waits for its output.}

      CustomFormat:
        description: "The form that a custom tool's input takes: free text, or text that follows a grammar."
        discriminator: {propertyName: type}
        oneOf:
          - $ref: "#/components/schemas/TextResponseFormat"
          - $ref: "#/components/schemas/GrammarFormat"

      GrammarFormat:
        description: The format of text that follows a grammar.
        type: object
        required: [type, syntax, definition]
        properties:
          type: {const: grammar}
          syntax: {$ref: "#/components/schemas/GrammarSyntax", description: The notation of the grammar.}
          definition: {type: string, description: The grammar itself.}

      GrammarSyntax:
        description: A notation for grammars.
        type: string
        enum: [lark, regex]
        x-enumDescriptions:
          lark: a context-free grammar in Lark's notation.
          regex: a regular expression.

      CustomToolCall:
        description: A model's request that the caller run a custom tool.
        x-respgen-call: {tool: [CustomTool, NamespaceTool], output: CustomToolCallOutput, repeats: [caller]}
        type: object
        required: [type, call_id, name, input]
        properties:
          type: {enum: ["openai:custom_tool_call", custom_tool_call], default: custom_tool_call}
          id: *nullableID
          status: *status
          call_id: *callID
          name: *toolName
          namespace: &namespace {type: [string, "null"], description: The name of the namespace that holds the tool.}
          input: {type: string, description: The text that the model wrote for the tool.}
          async: &asyncCall {type: boolean, description: Whether the model goes on without waiting for the output.}
          caller: *caller
          created_by: *createdBy

      CustomToolCallOutput:
        description: The result of a custom tool call, for the model to read.
        type: object
        required: [type, call_id, output]
        properties:
          type: {enum: ["openai:custom_tool_call_output", custom_tool_call_output], default: custom_tool_call_output}
          id: *nullableID
          status: *status
          call_id: *callID
          output:
            description: "The result of the tool: text, or a list of content parts."
            $ref: "#/components/schemas/FunctionCallOutputItemParam/properties/output"
          caller: *caller
          created_by: *createdBy

      CustomToolCallInputDeltaEvent:
        description: The event that carries the next piece of a custom tool's input.
        x-respgen-streams: {item: CustomToolCall, member: input}
        type: object
        required: [type, sequence_number, item_id, output_index, delta]
        properties:
          type:
            enum: ["openai:response.custom_tool_call_input.delta", response.custom_tool_call_input.delta]
            default: response.custom_tool_call_input.delta
          <<: *itemEvent
          delta: *delta
          obfuscation: *obfuscation

      CustomToolCallInputDoneEvent:
        description: The event that carries the whole input of a custom tool.
        x-respgen-streams: {item: CustomToolCall, member: input}
        type: object
        required: [type, sequence_number, item_id, output_index, input]
        properties:
          type:
            enum: ["openai:response.custom_tool_call_input.done", response.custom_tool_call_input.done]
            default: response.custom_tool_call_input.done
          <<: *itemEvent
          input: *wholeText

      # Tool search and namespaces

      NamespaceTool:
        description: A group of function and custom tools under one name.
        type: object
        required: [type, name, description, tools]
        properties:
          type: {enum: ["openai:namespace", namespace], default: namespace}
          name: {type: string, description: The name of the group.}
          description: {type: string, description: The text that tells the model what the group is for.}
          tools:
            description: The tools in the group.
            type: array
            items: {anyOf: [{$ref: "#/components/schemas/Tool"}, {$ref: "#/components/schemas/ResponsesToolParam"}]}

      ToolSearchTool:
        description: A tool with which the model finds and loads deferred tools.
        type: object
        required: [type]
        properties:
          type: {enum: ["openai:tool_search", tool_search], default: tool_search}
          execution: &execution {$ref: "#/components/schemas/ToolSearchExecution", description: The side that carries out the search.}
          description: *toolDescription
          parameters:
            description: The JSON Schema of the arguments of a search that the caller carries out.
            type: [object, "null"]
            additionalProperties: true

      ToolSearchExecution:
        description: The side that carries out a tool search.
        type: string
        enum: [server, client]
        x-enumDescriptions:
          server: OpenAI.
          client: the caller.

      ToolSearchCall:
        description: A model's search for tools.
        x-respgen-call: {tool: ToolSearchTool, output: ToolSearchOutput, failure: {execution: client, tools: []}}
        type: object
        required: [type, arguments]
        properties:
          type: {enum: ["openai:tool_search_call", tool_search_call], default: tool_search_call}
          id: *nullableID
          status: *status
          call_id: &searchCallID {type: [string, "null"], description: The key that pairs a search by the caller with its output.}
          execution: *execution
          arguments: {description: The terms of the search.}
          created_by: *createdBy

      ToolSearchOutput:
        description: The result of a search for tools.
        type: object
        required: [type, tools]
        properties:
          type: {enum: ["openai:tool_search_output", tool_search_output], default: tool_search_output}
          id: *nullableID
          status: *status
          call_id: *searchCallID
          execution: *execution
          tools:
            description: The tools found, which the model may now call.
            type: array
            items: {anyOf: [{$ref: "#/components/schemas/Tool"}, {$ref: "#/components/schemas/ResponsesToolParam"}]}
          created_by: *createdBy

      AdditionalTools:
        description: A set of tools that the model may call from this point in the conversation.
        x-respgen-verbatim: true
        type: object
        required: [type, role, tools]
        properties:
          type: {enum: ["openai:additional_tools", additional_tools], default: additional_tools}
          id: *nullableID
          role: {$ref: "#/components/schemas/MessageRole", description: The party that offers the tools. In a request it is the developer.}
          tools:
            description: The tools on offer.
            type: array
            items: {anyOf: [{$ref: "#/components/schemas/Tool"}, {$ref: "#/components/schemas/ResponsesToolParam"}]}

      # Programmatic tool calling

      ProgramTool:
        description: A tool with which the model writes a program that calls other tools.
        type: object
        required: [type]
        properties:
          type: {enum: ["openai:programmatic_tool_calling", programmatic_tool_calling], default: programmatic_tool_calling}

      Program:
        description: A program that the model wrote to call tools.
        x-respgen-call: {tool: ProgramTool, continues: true}
        x-respgen-verbatim: true
        type: object
        required: [type, id, call_id, code, fingerprint]
        properties:
          type: {enum: ["openai:program", program], default: program}
          id: *id
          call_id: *callID
          code: {type: string, description: The source of the program.}
          fingerprint: {type: string, description: The token with which OpenAI resumes the program. Send it back unchanged.}

      ProgramOutput:
        description: The result of a model's program.
        x-respgen-call: {tool: ProgramTool, continues: true}
        type: object
        required: [type, id, status, call_id, result]
        properties:
          type: {enum: ["openai:program_output", program_output], default: program_output}
          id: *id
          status: *requiredStatus
          call_id: *callID
          result: {type: string, description: The text that the program produced.}

      Caller:
        description: The origin of a tool call.
        type: object
        required: [type]
        properties:
          type: {type: string, description: "The kind of origin: direct for the model itself, or program."}
          caller_id: {type: string, description: The call id of the program that made the call.}

      CallerType:
        description: A way in which a tool may be called.
        type: string
        enum: [direct, programmatic]
        x-enumDescriptions:
          direct: by the model itself.
          programmatic: by a program that the model wrote.

      # Shared by the tools

      ToolStatus:
        description: How far a call to one of OpenAI's tools has got.
        type: string
        enum: [in_progress, searching, interpreting, generating, calling, completed, incomplete, failed]
        x-enumDescriptions:
          in_progress: that the call has started.
          searching: that a search is running.
          interpreting: that code is running.
          generating: that an image is being drawn.
          calling: that an MCP server is being called.
          completed: that the call succeeded.
          incomplete: that the call was cut short.
          failed: that the call ended in an error.

      BuiltinChoice:
        description: A choice of one of OpenAI's own tools, by its type.
        type: object
        required: [type]
        properties:
          type:
            description: The type of the tool.
            type: string
            enum: [web_search, web_search_preview, web_search_preview_2025_03_11, file_search, code_interpreter, image_generation,
              shell, apply_patch, computer, computer_use, computer_use_preview, programmatic_tool_calling]

      MCPChoice:
        description: A choice of an MCP server, or of one of its tools.
        type: object
        required: [type, server_label]
        properties:
          type: {const: mcp}
          server_label: *serverLabel
          name: {type: [string, "null"], description: "The name of the tool. Without it, the model picks among the server's."}

      CustomChoice:
        description: A choice of one custom tool for the model to call.
        type: object
        required: [type, name]
        properties:
          type: {const: custom}
          name: *toolName

      # Conversations, prompts and caching

      ConversationRef:
        description: A stored conversation, as a bare id or as an object.
        oneOf:
          - type: string
          - $ref: "#/components/schemas/Conversation"

      Conversation:
        description: A conversation that OpenAI stores.
        type: object
        required: [id]
        properties:
          id: {type: string, description: The id of the conversation.}

      StoredConversation:
        description: The record of a conversation that OpenAI stores.
        type: object
        required: [id, object, created_at]
        properties:
          id: {type: string, description: The id of the conversation.}
          object: {const: conversation, description: The kind of resource.}
          created_at: {type: integer, description: "The time at which the conversation was made, in Unix seconds."}
          metadata: &metadata
            description: The caller's own labels.
            anyOf: [{$ref: "#/components/schemas/MetadataParam"}, {type: "null"}]

      ConversationRequest:
        description: A request to start a stored conversation.
        type: object
        properties:
          items: &newItems
            description: The items to put in the conversation, at most 20.
            type: [array, "null"]
            maxItems: 20
            items: {$ref: "#/components/schemas/ItemParam"}
          metadata: *metadata
          safety_identifier: &safetyIdentifier
            description: A stable, anonymous name for the end user, by which OpenAI traces abuse.
            type: [string, "null"]

      ConversationUpdate:
        description: A change to a stored conversation.
        type: object
        required: [metadata]
        properties:
          metadata: *metadata

      ConversationItemsRequest:
        description: A request to add items to the end of a stored conversation.
        type: object
        required: [items]
        properties:
          items: {<<: *newItems, type: array}

      Prompt:
        description: A reference to a prompt template that OpenAI stores.
        type: object
        required: [id]
        properties:
          id: {type: string, description: The id of the template.}
          version: {type: [string, "null"], description: The version of the template to use.}
          variables:
            description: The values of the template's variables, by name.
            type: [object, "null"]
            additionalProperties: {$ref: "#/components/schemas/PromptValue"}

      PromptValue:
        description: "The value of a prompt's variable: text, or a content part."
        oneOf:
          - type: string
          - $ref: "#/components/schemas/InputTextContentParam"
          - $ref: "#/components/schemas/InputImageContentParamAutoParam"
          - $ref: "#/components/schemas/InputFileContentParam"

      ContextRule:
        description: A rule by which the server keeps a long conversation within the model's context.
        type: object
        required: [type]
        properties:
          type: {type: string, description: "The method to use, such as compaction."}
          compact_threshold: {type: [integer, "null"], minimum: 1000, description: The number of tokens at which the conversation is compacted.}

      CompactionTrigger:
        description: An item that, at the end of the input, asks the server to compact the conversation.
        x-respgen-verbatim: true
        type: object
        required: [type]
        properties:
          type: {enum: ["openai:compaction_trigger", compaction_trigger], default: compaction_trigger}
          id: *nullableID

      CompactingEvent:
        description: The event sent while the server compacts the conversation.
        type: object
        required: [type, sequence_number, item_id, output_index]
        properties:
          type:
            enum: ["openai:response.compaction.compacting", response.compaction.compacting]
            default: response.compaction.compacting
          <<: *itemEvent

      ConfigurationUpdate:
        description: An item that changes settings from its place in the conversation on.
        x-respgen-verbatim: true
        type: object
        required: [type]
        properties:
          type: {enum: ["openai:configuration_update", configuration_update], default: configuration_update}
          id: *nullableID
          reasoning: *reasoning
          text: &text
            description: The settings for the format and length of the answer.
            anyOf: [{$ref: "#/components/schemas/TextParam"}, {type: "null"}]

      InputTransformation:
        description: A change that the server made to the input before the model read it.
        type: object
        properties:
          type: {type: string, description: "The kind of item that was changed, such as reasoning."}
          id: {type: string, description: The id of that item.}
          action: {type: string, description: "The change, such as removed."}
          reason: {type: string, description: "The cause, such as model_mismatch or turn_boundary."}

      ImageOptions:
        description: The settings for the images in a model's context.
        type: object
        properties:
          context_compression:
            description: "Whether images are condensed to save context: auto, enabled or disabled."
            type: string

      CacheRetention:
        description: How long a cached prompt is kept.
        type: string
        enum: [in_memory, 24h]
        x-enumDescriptions:
          in_memory: briefly, while it stays in use.
          24h: for up to a day.

      CacheOptions:
        description: The settings for caching a prompt.
        type: object
        properties:
          mode: {$ref: "#/components/schemas/CacheMode", description: The way in which breakpoints are placed.}
          ttl: {type: string, description: "The least time for which a cached prefix is kept: 30m or 12h."}
          prewarm: {type: boolean, description: "Whether the request only fills the cache, and the model writes nothing."}
          comparison_response_id:
            description: The id of an earlier response, for a report on how much of its prompt was reused.
            type: [string, "null"]

      CacheDiagnostics:
        description: A report on whether a request reused the cached prompt of an earlier one.
        type: object
        required: [type]
        properties:
          type: {type: string, description: "The finding: cache_hit, cache_miss, comparison_response_not_found or unavailable."}
          reason: {type: string, description: "The cause of a miss, such as tools_changed."}
          cache_missed_tokens: {type: integer, description: The rough number of tokens after the point where the prompts part.}
          comparison_reusable_tokens: {type: integer, description: The number of the earlier prompt's tokens that were cached.}

      CacheWriteDetails:
        description: A breakdown of the tokens added to the prompt cache, by how long they stay.
        type: object
        properties:
          ttl_30m_tokens: {type: integer, x-go-name: TTL30mTokens, description: The number kept for 30 minutes.}
          ttl_12h_tokens: {type: integer, x-go-name: TTL12hTokens, description: The number kept for 12 hours.}

      CacheMode:
        description: A way of placing the breakpoints of a prompt cache.
        type: string
        enum: [implicit, explicit]
        x-enumDescriptions:
          implicit: that OpenAI adds one to those that the request marks.
          explicit: that only those that the request marks are used.

      CacheBreakpoint:
        description: A mark at the end of a reusable prefix of a prompt.
        type: object
        required: [mode]
        properties:
          mode: {const: explicit, description: The kind of breakpoint.}
          ttl: {type: string, description: "The least time for which this prefix is kept: 30m or 12h."}

      ReasoningContext:
        description: The span of earlier reasoning that a model gets to see again.
        type: string
        enum: [auto, current_turn, all_turns]
        x-enumDescriptions:
          auto: that the model's default applies.
          current_turn: only the reasoning of this turn.
          all_turns: the reasoning of the whole conversation.

      # Reasoning until a deadline

      ReasoningExperiments:
        description: The settings for reasoning that are still on trial.
        type: object
        properties:
          persistent: {$ref: "#/components/schemas/PersistentReasoning", description: The settings for reasoning until a deadline.}

      PersistentReasoning:
        description: The settings for a model that manages its own time, for which it needs the clock tool.
        type: object
        required: [deadline]
        properties:
          deadline: {type: string, description: "How long the model has: 24h."}

      ClockTool:
        description: A tool with which OpenAI tells the model the time.
        type: object
        required: [type]
        properties:
          type: {enum: ["openai:clock", clock], default: clock}

      ClockCall:
        description: A look that the model took at the clock.
        x-respgen-call: {tool: ClockTool}
        <<: &timeItem {x-respgen-verbatim: true, type: object, required: [type, id]}
        properties:
          type: {enum: ["openai:clock_call", clock_call], default: clock_call}
          id: *id
          call_id: &clockCallID {type: string, description: The key that pairs the look with the time that it gave.}

      ClockCallOutput:
        description: The time that the clock gave.
        x-respgen-call: {tool: ClockTool}
        <<: *timeItem
        properties:
          type: {enum: ["openai:clock_call_output", clock_call_output], default: clock_call_output}
          id: *id
          call_id: *clockCallID
          output: {type: string, description: The date and time.}

      ReasoningDeadline:
        description: The time by which the model must end its turn. Send it back unchanged.
        <<: *timeItem
        properties:
          type: {enum: ["openai:reasoning_deadline", reasoning_deadline], default: reasoning_deadline}
          id: *id
          deadline: {type: string, description: The date and time.}
          reason: {type: string, description: "The occasion for saying so: activated, turn_start or updated."}

      TimeReminder:
        description: A reminder of the time that the model was given.
        <<: *timeItem
        properties:
          type: {enum: ["openai:current_time_reminder", current_time_reminder], default: current_time_reminder}
          id: *id
          current_time: {type: string, description: The date and time.}

      # Background work and steering

      BackgroundOptions:
        description: The settings for a response that runs in the background.
        type: object
        properties:
          completion_window: {$ref: "#/components/schemas/CompletionWindow", description: How soon the response is wanted.}
          continuation_id:
            description: The caller's own key for related requests, which are scheduled with it in mind. It adds no history.
            type: [string, "null"]

      CompletionWindow:
        description: How soon a background response is wanted.
        type: string
        enum: [soonest, 2h, 8h]
        x-enumDescriptions:
          soonest: without delay.
          2h: within two hours, for a lower price.
          8h: within eight hours, for a lower price.

      Steer:
        description: Input that a caller sent on a WebSocket to redirect a running response.
        type: object
        properties:
          id: {type: string, description: The id that the server gave the submission.}
          previous_response_id: {type: string, description: The id of the response to redirect.}
          input: {$ref: "#/components/schemas/Input", description: "The input, handed back if it was not applied."}

      SteerAcceptedEvent:
        description: The event sent when the server queues input that steers a response.
        type: object
        required: [type, sequence_number, steer]
        properties:
          type: {enum: ["openai:response.steer.accepted", response.steer.accepted], default: response.steer.accepted}
          <<: &steerEvent
            sequence_number: *sequenceNumber
            steer: {$ref: "#/components/schemas/Steer", description: The submission that the event is about.}

      SteerPendingEvent:
        description: The event sent when steering input has to wait for something from the caller.
        type: object
        required: [type, sequence_number, steer]
        properties:
          type: {enum: ["openai:response.steer.pending", response.steer.pending], default: response.steer.pending}
          <<: *steerEvent
          reason: {type: string, description: "The cause of the wait, such as waiting_for_required_input."}
          required_input:
            description: The outputs that the caller owes, each with only the members that identify it.
            type: array
            items: {$ref: "#/components/schemas/Item"}

      SteerFailedEvent:
        description: The event sent when steering input will not be applied.
        type: object
        required: [type, sequence_number, steer]
        properties:
          type: {enum: ["openai:response.steer.failed", response.steer.failed], default: response.steer.failed}
          <<: *steerEvent
          error: {$ref: "#/components/schemas/Error", description: The cause of the failure.}

      ResponseMetadataEvent:
        description: The event in which Codex's backend says more of a response, such as how it was screened.
        type: object
        required: [type, sequence_number]
        properties:
          type: {enum: ["openai:response.metadata", response.metadata], default: response.metadata}
          sequence_number: *sequenceNumber
          response_id: {type: string, description: The id of the response.}
          metadata: {type: object, additionalProperties: true, description: "The notes, whose form OpenAI does not publish."}

      # Several agents in one response, which is in beta

      MultiAgentOptions:
        description: The settings for letting the model start other agents.
        type: object
        required: [enabled]
        properties:
          enabled: {type: boolean, description: Whether the model may start agents.}
          max_concurrent_subagents: {type: integer, description: "The most agents that run at once, besides the first."}

      Agent:
        description: An agent among several that work on a response.
        type: object
        required: [agent_name]
        properties:
          agent_name: {type: string, description: The name of the agent.}

      AgentMessage:
        description: A message from one agent to another.
        x-respgen-verbatim: true
        type: object
        required: [type, author, recipient, content]
        properties:
          type: {enum: ["openai:agent_message", agent_message], default: agent_message}
          <<: &agentItem
            id: *nullableID
            agent:
              description: The agent that made the item.
              anyOf: [{$ref: "#/components/schemas/Agent"}, {type: "null"}]
          author: {type: string, description: The name of the sender.}
          recipient: {type: string, description: The name of the receiver.}
          content: {type: array, items: {$ref: "#/components/schemas/Content"}, description: The parts of the message.}

      EncryptedContent:
        description: A part of a message that only the provider can read.
        type: object
        required: [type, encrypted_content]
        properties:
          type: {enum: ["openai:encrypted_content", encrypted_content], default: encrypted_content}
          encrypted_content: {type: string, description: The sealed text. Send it back unchanged.}

      MultiAgentCall:
        description: An order about other agents, which OpenAI carries out.
        x-respgen-verbatim: true
        type: object
        required: [type, call_id, action, arguments]
        properties:
          type: {enum: ["openai:multi_agent_call", multi_agent_call], default: multi_agent_call}
          <<: &agentOrder
            <<: *agentItem
            call_id: {type: string, description: The key that pairs the order with its result.}
            action: {type: string, description: "The order, such as spawn_agent or wait_agent."}
          arguments: {type: string, description: "The arguments of the order, in JSON."}

      MultiAgentCallOutput:
        description: The result of an order about other agents.
        x-respgen-verbatim: true
        type: object
        required: [type, call_id, action, output]
        properties:
          type: {enum: ["openai:multi_agent_call_output", multi_agent_call_output], default: multi_agent_call_output}
          <<: *agentOrder
          output: {type: array, items: {$ref: "#/components/schemas/Content"}, description: The parts of the result.}

      # Audio

      InputAudio:
        description: A recording for the model to hear.
        type: object
        required: [type, input_audio]
        properties:
          type: {enum: ["openai:input_audio", input_audio], default: input_audio}
          input_audio: {$ref: "#/components/schemas/AudioData", description: The recording.}

      AudioData:
        description: The bytes of a recording.
        type: object
        required: [data, format]
        properties:
          data: {type: string, description: The recording in base64.}
          format: {type: string, description: "The file format, such as mp3 or wav."}

      AudioDeltaEvent:
        description: The event that carries the next piece of a spoken answer.
        type: object
        required: [type, sequence_number, delta]
        properties:
          type: {enum: ["openai:response.audio.delta", response.audio.delta], default: response.audio.delta}
          sequence_number: *sequenceNumber
          delta: {type: string, description: "The sound to append, in base64."}

      AudioDoneEvent:
        description: The event sent when a spoken answer ends.
        type: object
        required: [type, sequence_number]
        properties:
          type: {enum: ["openai:response.audio.done", response.audio.done], default: response.audio.done}
          sequence_number: *sequenceNumber

      AudioTranscriptDeltaEvent:
        description: The event that carries the next piece of a spoken answer's words.
        type: object
        required: [type, sequence_number, delta]
        properties:
          type:
            enum: ["openai:response.audio.transcript.delta", response.audio.transcript.delta]
            default: response.audio.transcript.delta
          sequence_number: *sequenceNumber
          delta: *delta

      AudioTranscriptDoneEvent:
        description: The event sent when all the words of a spoken answer have come.
        type: object
        required: [type, sequence_number]
        properties:
          type:
            enum: ["openai:response.audio.transcript.done", response.audio.transcript.done]
            default: response.audio.transcript.done
          sequence_number: *sequenceNumber

      # Moderation and billing

      ModerationOptions:
        description: The settings for screening a request and its response.
        type: object
        required: [model]
        properties:
          model: &moderationModel {type: string, description: The name of the moderation model.}
          policy:
            description: The handling of what is screened.
            anyOf: [{$ref: "#/components/schemas/ModerationPolicy"}, {type: "null"}]

      ModerationPolicy:
        description: The handling of screened input and output.
        type: object
        properties:
          input:
            description: The rule for the input.
            anyOf: [{$ref: "#/components/schemas/ModerationRule"}, {type: "null"}]
          output:
            description: The rule for the output.
            anyOf: [{$ref: "#/components/schemas/ModerationRule"}, {type: "null"}]

      ModerationRule:
        description: The handling of one side of a screened exchange.
        type: object
        required: [mode]
        properties:
          mode: {$ref: "#/components/schemas/ModerationMode", description: The action to take.}

      ModerationMode:
        description: An action to take on screened content.
        type: string
        enum: [score, block]
        x-enumDescriptions:
          score: that scores are only reported.
          block: that flagged content is stopped.

      Moderation:
        description: The findings from screening a request and its response.
        type: object
        required: [input, output]
        properties:
          input: {$ref: "#/components/schemas/ModerationOutcome", description: The finding on the input.}
          output: {$ref: "#/components/schemas/ModerationOutcome", description: The finding on the output.}

      ModerationOutcome:
        description: The outcome of screening some content.
        discriminator: {propertyName: type}
        oneOf:
          - $ref: "#/components/schemas/ModerationResult"
          - $ref: "#/components/schemas/ModerationError"

      ModerationResult:
        description: A moderation model's verdict on some content.
        type: object
        required: [type, model, flagged, categories, category_scores, category_applied_input_types]
        properties:
          type: {const: moderation_result}
          model: *moderationModel
          flagged: {type: boolean, description: Whether the content falls in any category of harm.}
          categories: {type: object, additionalProperties: {type: boolean}, description: The verdict for each category.}
          category_scores: {type: object, additionalProperties: {type: number}, description: "The score for each category, from 0 to 1."}
          category_applied_input_types:
            description: The kinds of content, text or image, that each score covers.
            type: object
            additionalProperties: {type: array, items: {type: string}}

      ModerationError:
        description: A failure to screen some content.
        type: object
        required: [type, code, message]
        properties:
          type: {const: error}
          code: {type: string, description: "The name of the failure, for programs."}
          message: {type: string, description: "The account of the failure, for people."}

      Misalignment:
        description: The grounds on which OpenAI stopped a model that seemed to act against its user's intent.
        type: object
        properties:
          error_type: {type: [string, "null"], description: The class of the behavior.}
          detailed_explanation: {type: [string, "null"], description: "The account of the behavior, for people."}
          review_target: {type: [string, "null"], description: The token with which to take the review further.}
          steer:
            description: The guidance with which the conversation may go on.
            anyOf: [{$ref: "#/components/schemas/MisalignmentSteer"}, {type: "null"}]

      MisalignmentSteer:
        description: The guidance with which a stopped conversation may go on.
        type: object
        properties:
          message: {type: string, description: The text of the guidance.}

      AccessPrograms:
        description: The programs of trusted access that a request runs under.
        type: object
        properties:
          cyber: {type: string, description: "The program for security work: standard, daybreak_blue or daybreak_red."}

      Billing:
        description: A note of who pays for a response.
        type: object
        properties:
          payer: {type: string, description: "The party that is charged, such as developer."}

      UsageAttribution:
        description: A count of the tokens for each part of an exchange.
        type: object
        properties:
          items:
            description: The count for each item, by its id.
            type: object
            additionalProperties: {$ref: "#/components/schemas/AttributedTokens"}
          request_fields:
            description: The count for each other member of the request, such as instructions and tools.
            type: object
            additionalProperties: {$ref: "#/components/schemas/AttributedTokens"}

      AttributedTokens:
        description: A count of the tokens for one part of an exchange.
        type: object
        properties:
          input_tokens: {type: integer, description: The tokens that the model read.}
          cached_tokens: {type: integer, description: The tokens that came from the cache.}
          cache_write_tokens: {type: integer, description: The tokens that went into the cache.}
          output_tokens: {type: integer, description: The tokens that the model wrote.}
          content:
            description: The count for each part of a message.
            type: array
            items: {$ref: "#/components/schemas/AttributedTokens"}

      ToolUsage:
        description: A count of what OpenAI's tools used for a response.
        type: object
        properties:
          image_gen: {$ref: "#/components/schemas/ImageUsage", description: The tokens that image generation took.}
          web_search: {$ref: "#/components/schemas/WebSearchUsage", description: The searches that were made.}

      ImageUsage:
        description: A count of the tokens that an image model read and wrote.
        type: object
        properties:
          input_tokens: {type: integer, description: The number of tokens read.}
          output_tokens: {type: integer, description: The number of tokens written.}
          total_tokens: {type: integer, description: The number of tokens read and written.}
          input_tokens_details: {$ref: "#/components/schemas/ImageTokens", description: The breakdown of the tokens read.}
          output_tokens_details: {$ref: "#/components/schemas/ImageTokens", description: The breakdown of the tokens written.}
          cached_tokens: {type: integer, description: The number of tokens read from the cache.}
          cached_tokens_details:
            description: The breakdown of the tokens read from the cache.
            $ref: "#/components/schemas/CachedImageTokens"

      CachedImageTokens:
        description: A breakdown of the tokens that an image model read from the cache.
        type: object
        properties:
          cached_image_tokens: {type: integer, description: The number of tokens that stand for images.}
          cached_text_tokens: {type: integer, description: The number of tokens that stand for text.}

      ImageTokens:
        description: A breakdown of an image model's tokens.
        type: object
        properties:
          image_tokens: {type: integer, description: The number of tokens that stand for images.}
          text_tokens: {type: integer, description: The number of tokens that stand for text.}

      WebSearchUsage:
        description: A count of web searches.
        type: object
        properties:
          num_requests: {type: integer, description: The number of searches.}

      # Counting tokens

      InputTokensRequest:
        description: A request to count the tokens that a model would read, without running it.
        type: object
        properties:
          model: {$ref: "#/components/schemas/CreateResponseBody/properties/model"}
          input: {$ref: "#/components/schemas/CreateResponseBody/properties/input"}
          instructions: {$ref: "#/components/schemas/CreateResponseBody/properties/instructions"}
          previous_response_id: {$ref: "#/components/schemas/CreateResponseBody/properties/previous_response_id"}
          conversation: {$ref: "#/components/schemas/CreateResponseBody/properties/conversation"}
          tools: {$ref: "#/components/schemas/CreateResponseBody/properties/tools"}
          tool_choice: {$ref: "#/components/schemas/CreateResponseBody/properties/tool_choice"}
          parallel_tool_calls: {$ref: "#/components/schemas/CreateResponseBody/properties/parallel_tool_calls"}
          truncation: {$ref: "#/components/schemas/CreateResponseBody/properties/truncation"}
          text: *text
          reasoning: *reasoning
          personality: {type: [string, "null"], maxLength: 64, description: The name of one of the model's preset styles.}
          access_programs: &accessPrograms
            description: The programs of trusted access that apply.
            anyOf: [{$ref: "#/components/schemas/AccessPrograms"}, {type: "null"}]

      InputTokenCount:
        description: The size of a request's input.
        type: object
        required: [object, input_tokens]
        properties:
          object: {const: response.input_tokens, description: The kind of resource.}
          input_tokens: {type: integer, description: The number of tokens that the model would read.}

      # Listing

      ItemPage:
        description: A page of a list of items.
        type: object
        required: [object, data, has_more]
        properties:
          object: {const: list, description: The kind of resource.}
          data: {type: array, items: {$ref: "#/components/schemas/Item"}, description: The items on the page.}
          has_more: {type: boolean, description: Whether more pages follow.}
          first_id: {type: [string, "null"], description: The id of the first item on the page.}
          last_id: {type: [string, "null"], description: "The id of the last item on the page, after which the next page starts."}

      SortOrder:
        description: An order in which to list items.
        type: string
        enum: [asc, desc]
        x-enumDescriptions:
          asc: oldest first.
          desc: newest first.

  # New variants

  - target: $.components.schemas.Tool.oneOf
    update:
      - $ref: "#/components/schemas/WebSearchTool"
      - $ref: "#/components/schemas/WebSearchPreviewTool"
      - $ref: "#/components/schemas/FileSearchTool"
      - $ref: "#/components/schemas/CodeInterpreterTool"
      - $ref: "#/components/schemas/ImageGenerationTool"
      - $ref: "#/components/schemas/MCPTool"
      - $ref: "#/components/schemas/ShellTool"
      - $ref: "#/components/schemas/LocalShellTool"
      - $ref: "#/components/schemas/ApplyPatchTool"
      - $ref: "#/components/schemas/ComputerTool"
      - $ref: "#/components/schemas/ComputerPreviewTool"
      - $ref: "#/components/schemas/CustomTool"
      - $ref: "#/components/schemas/NamespaceTool"
      - $ref: "#/components/schemas/ToolSearchTool"
      - $ref: "#/components/schemas/ProgramTool"
      - $ref: "#/components/schemas/ClockTool"

  - target: $.components.schemas.Item.oneOf
    update:
      - $ref: "#/components/schemas/WebSearchCall"
      - $ref: "#/components/schemas/FileSearchCall"
      - $ref: "#/components/schemas/CodeInterpreterCall"
      - $ref: "#/components/schemas/ImageGenerationCall"
      - $ref: "#/components/schemas/MCPListTools"
      - $ref: "#/components/schemas/MCPCall"
      - $ref: "#/components/schemas/MCPApprovalRequest"
      - $ref: "#/components/schemas/MCPApprovalResponse"
      - $ref: "#/components/schemas/ShellCall"
      - $ref: "#/components/schemas/ShellCallOutput"
      - $ref: "#/components/schemas/LocalShellCall"
      - $ref: "#/components/schemas/LocalShellCallOutput"
      - $ref: "#/components/schemas/ApplyPatchCall"
      - $ref: "#/components/schemas/ApplyPatchCallOutput"
      - $ref: "#/components/schemas/ComputerCall"
      - $ref: "#/components/schemas/ComputerCallOutput"
      - $ref: "#/components/schemas/CustomToolCall"
      - $ref: "#/components/schemas/CustomToolCallOutput"
      - $ref: "#/components/schemas/ToolSearchCall"
      - $ref: "#/components/schemas/ToolSearchOutput"
      - $ref: "#/components/schemas/AdditionalTools"
      - $ref: "#/components/schemas/Program"
      - $ref: "#/components/schemas/ProgramOutput"
      - $ref: "#/components/schemas/CompactionTrigger"
      - $ref: "#/components/schemas/ConfigurationUpdate"
      - $ref: "#/components/schemas/AgentMessage"
      - $ref: "#/components/schemas/MultiAgentCall"
      - $ref: "#/components/schemas/MultiAgentCallOutput"
      - $ref: "#/components/schemas/ClockCall"
      - $ref: "#/components/schemas/ClockCallOutput"
      - $ref: "#/components/schemas/ReasoningDeadline"
      - $ref: "#/components/schemas/TimeReminder"

  - target: $.components.schemas.Content.oneOf
    update:
      - $ref: "#/components/schemas/ComputerScreenshot"
      - $ref: "#/components/schemas/InputAudio"
      - $ref: "#/components/schemas/EncryptedContent"

  - target: $.components.schemas.Annotation.oneOf
    update:
      - $ref: "#/components/schemas/FileCitation"
      - $ref: "#/components/schemas/ContainerFileCitation"
      - $ref: "#/components/schemas/FilePath"

  - target: $.components.schemas.Event.oneOf
    update:
      - $ref: "#/components/schemas/WebSearchInProgressEvent"
      - $ref: "#/components/schemas/WebSearchSearchingEvent"
      - $ref: "#/components/schemas/WebSearchCompletedEvent"
      - $ref: "#/components/schemas/FileSearchInProgressEvent"
      - $ref: "#/components/schemas/FileSearchSearchingEvent"
      - $ref: "#/components/schemas/FileSearchCompletedEvent"
      - $ref: "#/components/schemas/CodeInterpreterInProgressEvent"
      - $ref: "#/components/schemas/CodeInterpreterInterpretingEvent"
      - $ref: "#/components/schemas/CodeInterpreterCompletedEvent"
      - $ref: "#/components/schemas/CodeInterpreterCodeDeltaEvent"
      - $ref: "#/components/schemas/CodeInterpreterCodeDoneEvent"
      - $ref: "#/components/schemas/ImageGenerationInProgressEvent"
      - $ref: "#/components/schemas/ImageGenerationGeneratingEvent"
      - $ref: "#/components/schemas/ImageGenerationCompletedEvent"
      - $ref: "#/components/schemas/ImageGenerationPartialImageEvent"
      - $ref: "#/components/schemas/MCPListToolsInProgressEvent"
      - $ref: "#/components/schemas/MCPListToolsCompletedEvent"
      - $ref: "#/components/schemas/MCPListToolsFailedEvent"
      - $ref: "#/components/schemas/MCPCallInProgressEvent"
      - $ref: "#/components/schemas/MCPCallCompletedEvent"
      - $ref: "#/components/schemas/MCPCallFailedEvent"
      - $ref: "#/components/schemas/MCPCallArgumentsDeltaEvent"
      - $ref: "#/components/schemas/MCPCallArgumentsDoneEvent"
      - $ref: "#/components/schemas/ShellCommandAddedEvent"
      - $ref: "#/components/schemas/ShellCommandDeltaEvent"
      - $ref: "#/components/schemas/ShellCommandDoneEvent"
      - $ref: "#/components/schemas/ShellOutputDeltaEvent"
      - $ref: "#/components/schemas/ShellOutputDoneEvent"
      - $ref: "#/components/schemas/ApplyPatchDiffDeltaEvent"
      - $ref: "#/components/schemas/ApplyPatchDiffDoneEvent"
      - $ref: "#/components/schemas/CustomToolCallInputDeltaEvent"
      - $ref: "#/components/schemas/CustomToolCallInputDoneEvent"
      - $ref: "#/components/schemas/CompactingEvent"
      - $ref: "#/components/schemas/SteerAcceptedEvent"
      - $ref: "#/components/schemas/SteerPendingEvent"
      - $ref: "#/components/schemas/SteerFailedEvent"
      - $ref: "#/components/schemas/ResponseMetadataEvent"
      - $ref: "#/components/schemas/AudioDeltaEvent"
      - $ref: "#/components/schemas/AudioDoneEvent"
      - $ref: "#/components/schemas/AudioTranscriptDeltaEvent"
      - $ref: "#/components/schemas/AudioTranscriptDoneEvent"

  - target: $.components.schemas.ToolChoiceParam.oneOf
    update: &choices
      - $ref: "#/components/schemas/BuiltinChoice"
      - $ref: "#/components/schemas/MCPChoice"
      - $ref: "#/components/schemas/CustomChoice"

  # The same choices may be among the allowed tools, and a response echoes them.
  - target: $.components.schemas.SpecificToolChoiceParam.oneOf
    update: *choices
  - target: $.components.schemas.AllowedToolChoice.properties.tools.items
    x-respgen-optional: true
    update: {oneOf: *choices}
  - target: $.components.schemas.ResponseResource.properties.tool_choice.oneOf
    x-respgen-optional: true
    update: *choices

  # New members and values of existing schemas

  - target: $.components.schemas['CreateResponseBody','ResponseResource'].properties
    x-respgen-replace: true
    update:
      prompt:
        description: The stored template that the prompt is made from.
        anyOf: [{$ref: "#/components/schemas/Prompt"}, {type: "null"}]
      user:
        description: The older name for the end user, now split into the safety identifier and the prompt cache key.
        type: [string, "null"]
      prompt_cache_retention: &cacheRetention
        description: How long the prompt stays cached.
        anyOf: [{$ref: "#/components/schemas/CacheRetention"}, {type: "null"}]
      prompt_cache_options: &cacheOptions
        description: The settings for caching the prompt.
        anyOf: [{$ref: "#/components/schemas/CacheOptions"}, {type: "null"}]
      image: &image
        description: The settings for the images in the model's context.
        anyOf: [{$ref: "#/components/schemas/ImageOptions"}, {type: "null"}]
      access_programs: *accessPrograms

  - target: $.components.schemas.CreateResponseBody.properties
    x-respgen-replace: true
    update:
      conversation:
        description: The stored conversation to continue and add to, in place of a previous response.
        anyOf: [{$ref: "#/components/schemas/ConversationRef"}, {type: "null"}]
      context_management:
        description: The rules for keeping the conversation within the model's context.
        type: [array, "null"]
        items: {$ref: "#/components/schemas/ContextRule"}
      moderation:
        description: The settings for screening the input and output.
        anyOf: [{$ref: "#/components/schemas/ModerationOptions"}, {type: "null"}]
      background_options:
        description: The settings for a response that runs in the background.
        anyOf: [{$ref: "#/components/schemas/BackgroundOptions"}, {type: "null"}]
      multi_agent:
        description: The settings for letting the model start other agents.
        anyOf: [{$ref: "#/components/schemas/MultiAgentOptions"}, {type: "null"}]
      client_metadata:
        description: The labels with which a client such as Codex describes itself.
        type: [object, "null"]
        additionalProperties: {type: string}

  - target: $.components.schemas.ResponseResource.properties
    x-respgen-replace: true
    update:
      conversation:
        description: The stored conversation that the response belongs to.
        anyOf: [{$ref: "#/components/schemas/Conversation"}, {type: "null"}]
      moderation:
        description: The findings from screening the input and output.
        anyOf: [{$ref: "#/components/schemas/Moderation"}, {type: "null"}]
      billing:
        description: The note of who pays for the response.
        anyOf: [{$ref: "#/components/schemas/Billing"}, {type: "null"}]
      tool_usage:
        description: The count of what OpenAI's tools used.
        anyOf: [{$ref: "#/components/schemas/ToolUsage"}, {type: "null"}]
      prompt_cache_diagnostics:
        description: The report on the prompt cache, if the request named a response to compare with.
        anyOf: [{$ref: "#/components/schemas/CacheDiagnostics"}, {type: "null"}]
      input_transformations:
        description: The changes that the server made to the input.
        type: [array, "null"]
        items: {$ref: "#/components/schemas/InputTransformation"}
      instructions as array:
        description: The messages of a stored prompt.
        x-respgen-instead-of: instructions
        x-go-name: InstructionItems
        type: array
        items: {$ref: "#/components/schemas/Item"}

  - target: $.components.schemas.Usage.properties
    x-respgen-replace: true
    update:
      attribution: {$ref: "#/components/schemas/UsageAttribution", description: "The parts that the tokens went to, from Codex's backend."}

  - target: $.components.schemas.IncompleteDetails.properties.reason
    update:
      description: "The cause: max_output_tokens, max_messages, content_filter, or steered if new input redirected the model."

  - target: $.components.schemas.Error.properties
    x-respgen-replace: true
    update:
      type: {type: [string, "null"], description: The class of the failure.}
      param: {type: [string, "null"], description: The member of the request that is at fault.}

  - target: $.components.schemas['Error','ErrorPayload'].properties
    x-respgen-replace: true
    update:
      misalignment:
        description: The grounds on which the model was stopped for how it behaved.
        anyOf: [{$ref: "#/components/schemas/Misalignment"}, {type: "null"}]

  - target: $.components.schemas.CompactResponseMethodPublicBody.properties
    x-respgen-replace: true
    x-respgen-optional: true
    update:
      prompt_cache_retention: *cacheRetention
      prompt_cache_options: *cacheOptions

  - target: $.components.schemas['CompactResponseMethodPublicBody','CompactResource'].properties
    x-respgen-replace: true
    x-respgen-optional: true
    update:
      service_tier:
        description: The class of service.
        anyOf: [{$ref: "#/components/schemas/ServiceTierEnum"}, {type: "null"}]
      safety_identifier: *safetyIdentifier
      image: *image

  # ChatGPT's backend for Codex has another tag for a compaction.
  - target: $.components.schemas['CompactionBody','CompactionSummaryItemParam'].properties.type.const
    remove: true
    x-respgen-optional: true
  - target: $.components.schemas['CompactionBody','CompactionSummaryItemParam'].properties.type
    x-respgen-optional: true
    update: {enum: [compaction, compaction_summary], default: compaction}

  - target: $.components.schemas['Reasoning','ReasoningParam'].properties
    x-respgen-replace: true
    update:
      mode: {type: [string, "null"], description: "The way in which the model reasons, such as standard or pro."}
      context:
        description: The span of earlier reasoning that the model sees again.
        anyOf: [{$ref: "#/components/schemas/ReasoningContext"}, {type: "null"}]
      experimental:
        description: The settings that are still on trial.
        anyOf: [{$ref: "#/components/schemas/ReasoningExperiments"}, {type: "null"}]
      generate_summary:
        description: The older name for the summary setting.
        anyOf: [{$ref: "#/components/schemas/ReasoningSummaryEnum"}, {type: "null"}]

  - target: $.components.schemas.InputTokensDetails.properties
    x-respgen-replace: true
    update:
      cache_write_tokens: {type: integer, description: The number of tokens that were added to the prompt cache.}
      cache_write_tokens_details:
        description: The breakdown of the tokens that were added to the prompt cache.
        anyOf: [{$ref: "#/components/schemas/CacheWriteDetails"}, {type: "null"}]

  - target: $.components.schemas['FunctionTool','FunctionToolParam'].properties
    x-respgen-replace: true
    update:
      output_schema: {type: [object, "null"], additionalProperties: true, description: The JSON Schema of the function's result.}
      allowed_callers: *allowedCallers
      defer_loading: *deferLoading
      async: *asyncTool

  - target: $.components.schemas['FunctionCall','FunctionCallItemParam'].properties
    x-respgen-replace: true
    update:
      async: *asyncCall

  - target: $.components.schemas['FunctionCallOutput','FunctionCallOutputItemParam'].properties
    x-respgen-replace: true
    update:
      name: {type: [string, "null"], description: The name of the function that ran.}

  - target: $.components.schemas['FunctionCall','FunctionCallItemParam','FunctionCallOutput','FunctionCallOutputItemParam'].properties
    x-respgen-replace: true
    update:
      namespace: *namespace
      caller: *caller
      created_by: *createdBy

  - target: $.components.schemas.FunctionCall
    update:
      x-respgen-call: {tool: [NamespaceTool]}

  - target: $.components.schemas.ResponseFunctionCallArgumentsDoneStreamingEvent.properties
    x-respgen-replace: true
    update:
      name: {type: string, description: The name of the function to run.}

  - target: $.components.schemas.ResponseReasoningSummaryPartDoneStreamingEvent.properties
    x-respgen-replace: true
    update:
      status: {$ref: "#/components/schemas/ItemStatus", description: The state of a part that was cut short.}

  - target: $.components.schemas['InputImageContent','InputImageContentParamAutoParam'].properties
    x-respgen-replace: true
    update:
      file_id: *uploadID
      prompt_cache_breakpoint: *breakpoint

  - target: $.components.schemas['InputFileContent','InputFileContentParam'].properties
    x-respgen-replace: true
    update:
      file_id: *uploadID
      detail: {$ref: "#/components/schemas/ImageDetail", description: How closely the model looks at the file's pages.}
      prompt_cache_breakpoint: *breakpoint

  - target: $.components.schemas['InputTextContent','InputTextContentParam'].properties
    x-respgen-replace: true
    update:
      prompt_cache_breakpoint: *breakpoint

  - target: $.components.schemas.IncludeEnum
    update:
      enum:
        - web_search_call.action.sources
        - web_search_call.results
        - file_search_call.results
        - code_interpreter_call.outputs
        - computer_call_output.output.image_url
        - message.input_image.image_url
      x-enumDescriptions:
        web_search_call.action.sources: the sources that a web search consulted.
        web_search_call.results: the results of a web search.
        file_search_call.results: the passages that a file search found.
        code_interpreter_call.outputs: the logs and images from a run of code.
        computer_call_output.output.image_url: the addresses of screenshots.
        message.input_image.image_url: the addresses of input images.

  - target: $.components.schemas.ServiceTierEnum
    update:
      enum: [scale, fast, ultrafast]
      x-enumDescriptions:
        scale: capacity bought in advance.
        fast: OpenAI's fast service.
        ultrafast: OpenAI's fastest service.

  - target: $.components.schemas.ReasoningEffortEnum
    update:
      enum: [max]
      x-enumDescriptions:
        max: the longest reasoning that the model can do.

  - target: $.components.schemas['ImageDetail','DetailEnum']
    update:
      enum: [original]
      x-enumDescriptions:
        original: a view at the image's own resolution.

  # OpenAI's limits, where they are wider than the specification's

  - target: $.components.schemas['FunctionToolParam','FunctionCallItemParam'].properties.name.maxLength
    x-respgen-optional: true
    update: 128
  - target: $.components.schemas.CreateResponseBody.properties.safety_identifier.maxLength
    x-respgen-optional: true
    update: 128
  - target: $.components.schemas.InputFileContentParam.properties.file_data.maxLength
    x-respgen-optional: true
    update: 73400320
  - target: $.components.schemas.CompactionSummaryItemParam.properties.encrypted_content.maxLength
    x-respgen-optional: true
    update: 20971520

  # Operations

  # These too replace a release's own, whatever it calls the parameter in the path.
  - target: $.paths[?match(@property, '/responses/[{][^/]*[}]')]['get','delete']
    remove: true
    x-respgen-optional: true
  - target: $.paths[?match(@property, '/responses/[{][^/]*[}]/cancel')].post
    remove: true
    x-respgen-optional: true
  - target: $.paths[?match(@property, '/responses/[{][^/]*[}]/input_items')].get
    remove: true
    x-respgen-optional: true
  - target: $.paths[?match(@property, '/responses/input_tokens|/conversations(/.*)?')]
    remove: true
    x-respgen-optional: true
  - target: $.paths
    update:
      /responses/input_tokens:
        post:
          operationId: countInputTokens
          description: Counts the tokens that a model would read for a request, without running it.
          requestBody:
            required: true
            content:
              application/json:
                schema: {$ref: "#/components/schemas/InputTokensRequest"}
          responses:
            "200":
              description: The count.
              content:
                application/json:
                  schema: {$ref: "#/components/schemas/InputTokenCount"}
      /responses/{response_id}:
        get:
          operationId: getResponse
          description: Fetches a stored response. As a stream, it replays and then follows the events of a background response.
          parameters:
            - &responseID {name: response_id, in: path, required: true, schema: {type: string}, description: The id of the response.}
            - &include
              name: "include[]"
              in: query
              description: The optional data to add to the result.
              schema: {type: array, items: {$ref: "#/components/schemas/IncludeEnum"}}
            - {name: stream, in: query, schema: {type: boolean}, description: Whether the response comes as a stream of events.}
            - {name: starting_after, in: query, schema: {type: integer}, description: The sequence number of the event after which a stream resumes.}
            - {name: include_obfuscation, in: query, schema: {type: boolean}, description: Whether delta events are padded so that their size does not betray their text.}
          responses:
            "200":
              description: The response, whole or as a stream of events.
              content:
                application/json:
                  schema: {$ref: "#/components/schemas/ResponseResource"}
                text/event-stream:
                  schema: {$ref: "#/components/schemas/Event"}
        delete:
          operationId: deleteResponse
          description: Removes a stored response.
          parameters: [*responseID]
          responses:
            "200": {description: The response is gone.}
      /responses/{response_id}/cancel:
        post:
          operationId: cancelResponse
          description: Stops a background response and returns it as it stands.
          parameters: [*responseID]
          responses:
            "200":
              description: The response as it stands.
              content:
                application/json:
                  schema: {$ref: "#/components/schemas/ResponseResource"}
      /responses/{response_id}/input_items:
        get:
          operationId: listInputItems
          description: Fetches one page of the items that a stored response took as input.
          parameters:
            - *responseID
            - &after {name: after, in: query, schema: {type: string}, description: The id of the item after which the page starts.}
            - &limit {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100}, description: "The most items on a page, from 1 to 100."}
            - &order {name: order, in: query, schema: {$ref: "#/components/schemas/SortOrder"}, description: The order of the items. The default is newest first.}
            - *include
          responses: &itemPage
            "200":
              description: A page of items.
              content:
                application/json:
                  schema: {$ref: "#/components/schemas/ItemPage"}
      /conversations:
        post:
          operationId: createConversation
          description: Starts a conversation that OpenAI stores, for requests to name and add to.
          requestBody:
            required: true
            content:
              application/json:
                schema: {$ref: "#/components/schemas/ConversationRequest"}
          responses: &storedConversation
            "200":
              description: The conversation as it stands.
              content:
                application/json:
                  schema: {$ref: "#/components/schemas/StoredConversation"}
      /conversations/{conversation_id}:
        get:
          operationId: getConversation
          description: Fetches a stored conversation, without its items.
          parameters:
            - &conversationID
              name: conversation_id
              in: path
              required: true
              description: The id of the conversation.
              schema: {type: string}
          responses: *storedConversation
        post:
          operationId: updateConversation
          description: Changes the labels of a stored conversation.
          parameters: [*conversationID]
          requestBody:
            required: true
            content:
              application/json:
                schema: {$ref: "#/components/schemas/ConversationUpdate"}
          responses: *storedConversation
        delete:
          operationId: deleteConversation
          description: Removes a stored conversation. Its items are not deleted.
          parameters: [*conversationID]
          responses:
            "200": {description: The conversation is gone.}
      /conversations/{conversation_id}/items:
        get:
          operationId: listConversationItems
          description: Fetches one page of a stored conversation's items.
          parameters: [*conversationID, *after, *limit, *order, *include]
          responses: *itemPage
        post:
          operationId: createConversationItems
          description: Adds items to the end of a stored conversation, and returns them with their ids.
          parameters: [*conversationID, *include]
          requestBody:
            required: true
            content:
              application/json:
                schema: {$ref: "#/components/schemas/ConversationItemsRequest"}
          responses: *itemPage
      /conversations/{conversation_id}/items/{item_id}:
        get:
          operationId: getConversationItem
          description: Fetches one item of a stored conversation.
          parameters:
            - *conversationID
            - &itemID {name: item_id, in: path, required: true, schema: {type: string}, description: The id of the item.}
            - *include
          responses:
            "200":
              description: The item.
              content:
                application/json:
                  schema: {$ref: "#/components/schemas/Item"}
        delete:
          operationId: deleteConversationItem
          description: Removes one item from a stored conversation, and returns the conversation.
          parameters: [*conversationID, *itemID]
          responses: *storedConversation
