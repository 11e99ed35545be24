overlay: 1.0.0
info:
  title: Perplexity's tools, items, events and costs
  version: "2026-12-23"
x-respgen-extends: openai

# Perplexity's items have no id, and most have no status, so they are verbatim.
actions:
  - target: $
    update:
      x-respgen-providers:
        Perplexity:
          url: https://api.perplexity.ai/v1
          keyEnv: PERPLEXITY_API_KEY

  - target: $.components.schemas
    x-respgen-replace: true
    update:
      # Searching the web

      PerplexitySearchResults:
        description: The pages that a web search found.
        x-respgen-call: {tool: WebSearchTool}
        x-respgen-verbatim: true
        type: object
        required: [type]
        properties:
          type: {enum: ["perplexity:search_results", search_results], default: search_results}
          queries: &queries {type: [array, "null"], items: {type: string}, description: The queries that the model wrote.}
          results: &results
            description: The pages that were found.
            type: [array, "null"]
            items: {$ref: "#/components/schemas/PerplexitySearchResult"}

      PerplexitySearchResult:
        description: A page that a search found.
        type: object
        properties:
          id: {type: integer, description: The number by which the answer cites the page.}
          <<: &page
            url: {type: string, description: The address of the page.}
            title: &title {type: string, description: The title of the page.}
            snippet: {type: string, description: The text that was taken from the page.}
          source: {type: string, description: "The index that had the page, such as web."}
          date: {type: [string, "null"], description: The day on which the page was published.}
          last_updated: {type: [string, "null"], description: The day on which the page last changed.}

      PerplexitySearchQueriesEvent:
        description: The event sent when the model starts a web search.
        type: object
        required: [type, sequence_number]
        properties:
          type:
            enum: ["perplexity:response.reasoning.search_queries", response.reasoning.search_queries]
            default: response.reasoning.search_queries
          <<: &stepEvent
            sequence_number: &sequenceNumber {type: integer, description: The position of the event in its stream.}
            call_id: &callID {type: string, description: The id of the call that this belongs to.}
            thought: &thought {type: string, description: "A note of what the model is doing, for people."}
          queries: *queries

      PerplexitySearchResultsEvent:
        description: The event sent when a web search has its results.
        type: object
        required: [type, sequence_number]
        properties:
          type:
            enum: ["perplexity:response.reasoning.search_results", response.reasoning.search_results]
            default: response.reasoning.search_results
          <<: *stepEvent
          results: *results
          usage: &usage
            description: The tokens used so far.
            anyOf: [{$ref: "#/components/schemas/Usage"}, {type: "null"}]

      PerplexityThinkingStartedEvent:
        description: The event sent when the model starts its research.
        type: object
        required: [type, sequence_number]
        properties:
          type: {enum: ["perplexity:response.reasoning.started", response.reasoning.started], default: response.reasoning.started}
          sequence_number: *sequenceNumber
          thought: *thought

      PerplexityThinkingStoppedEvent:
        description: The event sent when the model ends its research.
        type: object
        required: [type, sequence_number]
        properties:
          type: {enum: ["perplexity:response.reasoning.stopped", response.reasoning.stopped], default: response.reasoning.stopped}
          sequence_number: *sequenceNumber
          thought: *thought

      # Reading pages

      PerplexityFetchTool:
        description: A tool with which Perplexity reads pages for the model.
        type: object
        required: [type]
        properties:
          type: {enum: ["perplexity:fetch_url", fetch_url], default: fetch_url}
          max_urls: {type: integer, x-go-name: MaxURLs, description: The most pages to read in one call.}
          filters: {$ref: "#/components/schemas/PerplexityFetchFilters", description: The limits on what is read.}
          allowed_callers: &allowedCallers
            description: The origins from which the tool may be called.
            type: [array, "null"]
            items: {$ref: "#/components/schemas/CallerType"}

      PerplexityFetchFilters:
        description: A set of limits on the reading of pages.
        type: object
        properties:
          snapshot_as_of: &snapshot {type: string, description: "The time, in RFC 3339, as of which pages are read."}

      PerplexityFetchResults:
        description: The pages that the model had read.
        x-respgen-call: {tool: PerplexityFetchTool}
        x-respgen-verbatim: true
        type: object
        required: [type]
        properties:
          type: {enum: ["perplexity:fetch_url_results", fetch_url_results], default: fetch_url_results}
          contents: &contents {type: [array, "null"], items: {$ref: "#/components/schemas/PerplexityPage"}, description: The pages.}

      PerplexityPage:
        description: A page that was read.
        type: object
        properties: *page

      PerplexityFetchQueriesEvent:
        description: The event sent when the model asks for pages.
        type: object
        required: [type, sequence_number]
        properties:
          type:
            enum: ["perplexity:response.reasoning.fetch_url_queries", response.reasoning.fetch_url_queries]
            default: response.reasoning.fetch_url_queries
          <<: *stepEvent
          urls: {type: array, items: {type: string}, x-go-name: URLs, description: The addresses of the pages.}

      PerplexityFetchResultsEvent:
        description: The event sent when pages have been read.
        type: object
        required: [type, sequence_number]
        properties:
          type:
            enum: ["perplexity:response.reasoning.fetch_url_results", response.reasoning.fetch_url_results]
            default: response.reasoning.fetch_url_results
          <<: *stepEvent
          contents: *contents

      PerplexityBrowserTool:
        description: A tool with which the model works a browser that Perplexity hosts.
        type: object
        required: [type]
        properties:
          type: {enum: ["perplexity:browser", browser], default: browser}
          allowed_callers: *allowedCallers

      # Searching for images, people and markets

      PerplexityImageSearchTool:
        description: A tool with which Perplexity finds images for the model.
        type: object
        required: [type]
        properties:
          type: {enum: ["perplexity:image_search", image_search], default: image_search}
          max_results: &maxResults {type: integer, description: The most results that one search returns.}
          filters: {$ref: "#/components/schemas/PerplexityImageFilters", description: The limits on what is found.}
          allowed_callers: *allowedCallers

      PerplexityImageFilters:
        description: A set of limits on a search for images.
        type: object
        properties:
          domain_filter: &domainFilter
            description: The only domains to search, or with a minus sign in front, those to leave out.
            type: array
            items: {type: string}
          format_filter: {type: array, items: {type: string}, description: "The only file formats to find, such as png."}
          safe_search: {type: boolean, description: Whether results for adults are left out.}

      PerplexityImageResults:
        description: The images that a search found.
        x-respgen-call: {tool: PerplexityImageSearchTool}
        x-respgen-verbatim: true
        type: object
        required: [type]
        properties:
          type: {enum: ["perplexity:image_search_results", image_search_results], default: image_search_results}
          queries: *queries
          results: &images {type: [array, "null"], items: {$ref: "#/components/schemas/PerplexityImage"}, description: The images.}
          error: &error {type: [string, "null"], description: The reason that the call failed.}

      PerplexityImage:
        description: An image that a search found.
        type: object
        properties:
          image_url: {type: string, description: The address of the image.}
          origin_url: {type: string, description: The address of the page that shows it.}
          title: *title
          width: {type: integer, description: The width in pixels.}
          height: {type: integer, description: The height in pixels.}

      PerplexityImageQueriesEvent:
        description: The event sent when the model starts a search for images.
        type: object
        required: [type, sequence_number]
        properties:
          type:
            enum: ["perplexity:response.reasoning.image_search_queries", response.reasoning.image_search_queries]
            default: response.reasoning.image_search_queries
          <<: *stepEvent
          queries: *queries

      PerplexityImageResultsEvent:
        description: The event sent when a search for images has its results.
        type: object
        required: [type, sequence_number]
        properties:
          type:
            enum: ["perplexity:response.reasoning.image_search_results", response.reasoning.image_search_results]
            default: response.reasoning.image_search_results
          <<: *stepEvent
          results: *images
          usage: *usage

      PerplexityPeopleSearchTool:
        description: A tool with which Perplexity finds people's professional profiles for the model.
        type: object
        required: [type]
        properties:
          type: {enum: ["perplexity:people_search", people_search], default: people_search}
          max_tokens: &maxTokens {type: integer, description: The most tokens that the model reads of all the results.}
          max_tokens_per_page: &maxPageTokens {type: integer, description: The most tokens that the model reads of one page.}
          allowed_callers: *allowedCallers

      PerplexityPeopleResults:
        description: The profiles that a search for people found.
        x-respgen-call: {tool: PerplexityPeopleSearchTool}
        x-respgen-verbatim: true
        type: object
        required: [type]
        properties:
          type: {enum: ["perplexity:people_search_results", people_search_results], default: people_search_results}
          queries: *queries
          results: *results

      PerplexityFinanceTool:
        description: A tool with which Perplexity looks up market data for the model.
        type: object
        required: [type]
        properties:
          type: {enum: ["perplexity:finance_search", finance_search], default: finance_search}
          allowed_callers: *allowedCallers

      PerplexityFinanceResults:
        description: The market data that the model had looked up.
        x-respgen-call: {tool: PerplexityFinanceTool}
        x-respgen-verbatim: true
        type: object
        required: [type]
        properties:
          type: {enum: ["perplexity:finance_results", finance_results], default: finance_results}
          categories: {type: [array, "null"], items: {type: string}, description: The kinds of data asked for.}
          tickers: &tickers {type: [array, "null"], items: {type: string}, description: The symbols of the securities.}
          results: {type: [array, "null"], items: {$ref: "#/components/schemas/PerplexityFinanceResult"}, description: The data.}

      PerplexityFinanceResult:
        description: A piece of market data.
        type: object
        properties:
          category: {type: string, description: The kind of data.}
          content: {type: string, description: The data as text.}
          sources: {type: [array, "null"], items: {type: string}, description: The addresses that it came from.}
          tickers: *tickers

      # The sandbox

      PerplexitySandboxTool:
        description: A tool with which the model runs code and edits files in a container.
        type: object
        required: [type]
        properties:
          type: {enum: ["perplexity:sandbox", sandbox], default: sandbox}
          allowed_callers: *allowedCallers

      PerplexitySandboxResults:
        description: A run of code in the sandbox, with what it printed.
        <<: &sandboxItem
          x-respgen-call: {tool: PerplexitySandboxTool}
          x-respgen-verbatim: true
          type: object
          required: [type]
        properties:
          type: {enum: ["perplexity:sandbox_results", sandbox_results], default: sandbox_results}
          <<: &run
            call_id: *callID
            container_id: &containerID {type: string, description: The id of the container.}
            language: {type: string, description: "The language of the code: python or bash."}
            code: {type: string, description: The code that the model wrote.}
            status: &runStatus {type: string, description: "How far the run has got: in_progress, completed, failed or timed_out."}
            results: {type: [array, "null"], items: {$ref: "#/components/schemas/PerplexityRun"}, description: The outcomes.}

      PerplexityRun:
        description: The outcome of running code.
        type: object
        properties:
          status: *runStatus
          stdout: {type: string, description: The text on standard output.}
          stderr: {type: string, description: The text on standard error.}
          exit_code: {type: integer, description: The exit status of the process.}
          duration_ms: &duration {type: integer, description: "How long it ran, in milliseconds."}

      PerplexityFileWrite:
        description: A file that the model wrote in the sandbox.
        <<: *sandboxItem
        properties:
          type: {enum: ["perplexity:sandbox_write_file", sandbox_write_file], default: sandbox_write_file}
          call_id: *callID
          file_path: &filePath {type: string, description: The path of the file.}
          size_bytes: &size {type: integer, description: The size of the file in bytes.}
          error: *error

      PerplexityFileRead:
        description: A file that the model read in the sandbox.
        <<: *sandboxItem
        properties:
          type: {enum: ["perplexity:sandbox_read_file", sandbox_read_file], default: sandbox_read_file}
          call_id: *callID
          file_path: *filePath
          content: {type: string, description: The text that was read.}
          start_line: {type: integer, description: The line at which that text starts.}
          total_lines: {type: integer, description: The number of lines in the file.}
          error: *error

      PerplexityFileEdit:
        description: A change that the model made to a file in the sandbox.
        <<: *sandboxItem
        properties:
          type: {enum: ["perplexity:sandbox_edit_file", sandbox_edit_file], default: sandbox_edit_file}
          call_id: *callID
          file_path: *filePath
          message: {type: string, description: The account of the change.}
          error: *error

      PerplexityGrep:
        description: A search that the model made of the text of the sandbox's files.
        <<: *sandboxItem
        properties:
          type: {enum: ["perplexity:sandbox_grep", sandbox_grep], default: sandbox_grep}
          <<: &matches
            call_id: *callID
            files: {type: [array, "null"], items: {type: string}, description: The paths of the files that match.}
            count: {type: integer, description: The number of matches.}
            truncated: {type: boolean, description: Whether some matches are left out.}
            error: *error

      PerplexityGlob:
        description: A search that the model made of the names of the sandbox's files.
        <<: *sandboxItem
        properties:
          type: {enum: ["perplexity:sandbox_glob", sandbox_glob], default: sandbox_glob}
          <<: *matches

      PerplexityPatch:
        description: A patch that the model applied in the sandbox.
        <<: *sandboxItem
        properties:
          type: {enum: ["perplexity:sandbox_apply_patch", sandbox_apply_patch], default: sandbox_apply_patch}
          call_id: *callID
          added: {type: [array, "null"], items: {type: string}, description: The paths of the new files.}
          modified: {type: [array, "null"], items: {type: string}, description: The paths of the changed files.}
          deleted: {type: [array, "null"], items: {type: string}, description: The paths of the removed files.}
          error: *error

      PerplexitySharedFile:
        description: A file from the sandbox that the model hands to the caller.
        <<: *sandboxItem
        properties:
          type: {enum: ["perplexity:share_file", share_file], default: share_file}
          call_id: *callID
          file_id: {type: string, description: The id of the file.}
          filename: {type: string, description: The name of the file.}
          url: {type: string, description: The address from which to download it.}
          size_bytes: *size
          error: *error

      PerplexitySandboxCreatedEvent:
        description: The event sent when the sandbox's container has started.
        type: object
        required: [type, sequence_number]
        properties:
          type: {enum: ["perplexity:response.sandbox.created", response.sandbox.created], default: response.sandbox.created}
          sequence_number: *sequenceNumber
          container_id: *containerID
          domain: {type: string, description: The domain under which the container runs.}

      PerplexitySandboxResultsEvent:
        description: The event sent when code has run in the sandbox.
        type: object
        required: [type, sequence_number]
        properties:
          type: {enum: ["perplexity:response.sandbox.results", response.sandbox.results], default: response.sandbox.results}
          sequence_number: *sequenceNumber
          <<: *run

      # Connectors and skills

      PerplexityConnectorTool:
        description: The tools of a service that the account has connected, whose calls come as MCP's.
        type: object
        required: [type, id, server_label]
        properties:
          type: {enum: ["perplexity:connector", connector], default: connector}
          id: &connectorID {type: string, description: The id of the connector.}
          server_label: {type: string, description: The name by which calls refer to the service.}
          server_description: {type: string, description: The text that tells the model what the service is for.}
          allowed_tools: {type: array, items: {type: string}, description: The names of the only tools that the model may call.}
          require_approval:
            description: The rule for which calls wait for the caller's approval.
            anyOf: [{$ref: "#/components/schemas/MCPApproval"}, {type: "null"}]
          allowed_callers: *allowedCallers

      PerplexitySkill:
        description: A set of instructions that the model loads when it needs them.
        discriminator: {propertyName: type}
        oneOf:
          - $ref: "#/components/schemas/PerplexityBuiltinSkill"
          - $ref: "#/components/schemas/PerplexityInlineSkill"
          - $ref: "#/components/schemas/PerplexityStoredSkill"

      PerplexityBuiltinSkill:
        description: A skill that Perplexity offers.
        type: object
        required: [type, name]
        properties:
          type: {const: builtin}
          name: {type: string, description: "The name of the skill, such as search or office/pdf."}

      PerplexityInlineSkill:
        description: A skill that is written out in the request.
        type: object
        required: [type, name, description, instructions]
        properties:
          type: {const: inline}
          name: &skillName {type: string, description: The name of the skill.}
          description: {type: string, description: The text that tells the model when to load the skill.}
          instructions: {type: string, description: The text that the model then reads.}

      PerplexityStoredSkill:
        description: A skill that the account has uploaded.
        type: object
        required: [type, id]
        properties: &stored
          type: {const: custom}
          id: {type: string, description: The id under which it is stored.}
          version: {type: string, description: The version to use.}

      PerplexitySkillLoaded:
        description: A note that the model loaded a skill.
        x-respgen-verbatim: true
        type: object
        required: [type]
        properties:
          type: {enum: ["perplexity:skill_loaded", skill_loaded], default: skill_loaded}
          name: *skillName

      PerplexitySkillLoadedEvent:
        description: The event sent when the model loads a skill.
        type: object
        required: [type, sequence_number]
        properties:
          type: {enum: ["perplexity:response.skill.loaded", response.skill.loaded], default: response.skill.loaded}
          sequence_number: *sequenceNumber
          name: *skillName

      PerplexityOtherItem:
        description: An item for which Perplexity has published no form, in a wrapper.
        x-respgen-verbatim: true
        type: object
        required: [type]
        properties:
          type: {enum: ["perplexity:unknown", unknown], default: unknown}
          item_name: {type: string, description: The kind of item.}
          payload: {type: object, additionalProperties: true, description: The members of the item.}

      # Settings

      PerplexityProfile:
        description: A reference to settings that the account has stored.
        type: object
        required: [type, id]
        properties: *stored

      PerplexityResponseFormat:
        description: A demand for an answer in JSON, in the form that a chat completion takes.
        type: object
        required: [type]
        properties:
          type: {const: json_schema}
          json_schema: {$ref: "#/components/schemas/PerplexitySchema", description: The schema of the answer.}

      PerplexitySchema:
        description: A JSON Schema with its name.
        type: object
        required: [schema]
        properties:
          name: {type: string, description: The name of the schema.}
          description: {type: string, description: The text that tells the model what the answer is for.}
          schema: {type: object, additionalProperties: true, description: The JSON Schema that the text must satisfy.}
          strict: {type: boolean, description: Whether the model is held to the schema.}

      # Costs

      PerplexityCost:
        description: The price of a response, and what it is made of.
        type: object
        properties:
          currency: {type: string, description: "The ISO code of the currency, which is USD."}
          total_cost: {type: number, description: The whole price.}
          input_cost: {type: number, description: The price of the tokens read.}
          output_cost: {type: number, description: The price of the tokens written.}
          cache_creation_cost: {type: number, description: The price of adding to the prompt cache.}
          cache_read_cost: {type: number, description: The price of reading from the prompt cache.}
          tool_calls_cost: {type: number, description: The price of the calls to hosted tools.}
          tool_calls_cost_details: {type: object, additionalProperties: {type: number}, description: "The price of those calls, by tool."}

      PerplexityToolUsage:
        description: A count of what one hosted tool used.
        type: object
        properties:
          invocation: {type: integer, description: The number of calls.}
          cost_usd: {type: number, x-go-name: CostUSD, description: The price in US dollars.}
          duration_ms: *duration
          token_usage: {type: array, items: {$ref: "#/components/schemas/PerplexityToolTokens"}, description: The tokens that its models used.}

      PerplexityToolTokens:
        description: A count of the tokens that a model behind a tool used.
        type: object
        properties:
          model: {type: string, description: The name of the model.}
          input_tokens: {type: integer, description: The number of tokens read.}
          output_tokens: {type: integer, description: The number of tokens written.}
          input_tokens_details: {$ref: "#/components/schemas/InputTokensDetails", description: The breakdown of the tokens read.}
          output_tokens_details: {$ref: "#/components/schemas/OutputTokensDetails", description: The breakdown of the tokens written.}

  # New variants

  - target: $.components.schemas.Tool.oneOf
    update:
      - $ref: "#/components/schemas/PerplexityFetchTool"
      - $ref: "#/components/schemas/PerplexityBrowserTool"
      - $ref: "#/components/schemas/PerplexityImageSearchTool"
      - $ref: "#/components/schemas/PerplexityPeopleSearchTool"
      - $ref: "#/components/schemas/PerplexityFinanceTool"
      - $ref: "#/components/schemas/PerplexitySandboxTool"
      - $ref: "#/components/schemas/PerplexityConnectorTool"

  - target: $.components.schemas.Item.oneOf
    update:
      - $ref: "#/components/schemas/PerplexitySearchResults"
      - $ref: "#/components/schemas/PerplexityFetchResults"
      - $ref: "#/components/schemas/PerplexityImageResults"
      - $ref: "#/components/schemas/PerplexityPeopleResults"
      - $ref: "#/components/schemas/PerplexityFinanceResults"
      - $ref: "#/components/schemas/PerplexitySandboxResults"
      - $ref: "#/components/schemas/PerplexityFileWrite"
      - $ref: "#/components/schemas/PerplexityFileRead"
      - $ref: "#/components/schemas/PerplexityFileEdit"
      - $ref: "#/components/schemas/PerplexityGrep"
      - $ref: "#/components/schemas/PerplexityGlob"
      - $ref: "#/components/schemas/PerplexityPatch"
      - $ref: "#/components/schemas/PerplexitySharedFile"
      - $ref: "#/components/schemas/PerplexitySkillLoaded"
      - $ref: "#/components/schemas/PerplexityOtherItem"

  - target: $.components.schemas.Event.oneOf
    update:
      - $ref: "#/components/schemas/PerplexityThinkingStartedEvent"
      - $ref: "#/components/schemas/PerplexityThinkingStoppedEvent"
      - $ref: "#/components/schemas/PerplexitySearchQueriesEvent"
      - $ref: "#/components/schemas/PerplexitySearchResultsEvent"
      - $ref: "#/components/schemas/PerplexityFetchQueriesEvent"
      - $ref: "#/components/schemas/PerplexityFetchResultsEvent"
      - $ref: "#/components/schemas/PerplexityImageQueriesEvent"
      - $ref: "#/components/schemas/PerplexityImageResultsEvent"
      - $ref: "#/components/schemas/PerplexitySandboxCreatedEvent"
      - $ref: "#/components/schemas/PerplexitySandboxResultsEvent"
      - $ref: "#/components/schemas/PerplexitySkillLoadedEvent"

  # New members and values of existing schemas

  - target: $.components.schemas['CreateResponseBody','ResponseResource'].properties
    x-respgen-replace: true
    update:
      effort: {type: [string, "null"], description: "The name of a set of model, tools and limits that Perplexity keeps, such as fast."}
      preset: {type: [string, "null"], description: The other name for the effort.}

  - target: $.components.schemas.CreateResponseBody.properties
    x-respgen-replace: true
    update:
      models: {type: array, items: {type: string}, description: "The models to try, in order, until one answers."}
      max_steps: {type: integer, description: The most rounds of research.}
      step_budget_reminder: {type: boolean, description: Whether the model is told how many rounds it has left.}
      language_preference: {type: string, description: The ISO 639-1 code of the language to answer in.}
      skills: {type: array, items: {$ref: "#/components/schemas/PerplexitySkill"}, description: The skills that the model may load.}
      profile: {$ref: "#/components/schemas/PerplexityProfile", description: The stored settings to start from.}
      response_format: {$ref: "#/components/schemas/PerplexityResponseFormat", description: The form of the answer.}

  - target: $.components.schemas.Usage.properties
    x-respgen-replace: true
    update:
      cost:
        description: The price of the response.
        anyOf: [{$ref: "#/components/schemas/PerplexityCost"}, {type: "null"}]
      tool_calls_details:
        description: The count of what each hosted tool used, by its name.
        type: [object, "null"]
        additionalProperties: {$ref: "#/components/schemas/PerplexityToolUsage"}

  - target: $.components.schemas.InputTokensDetails.properties
    x-respgen-replace: true
    update:
      cache_creation_input_tokens: {type: integer, description: The number of tokens that Perplexity added to the prompt cache.}
      cache_read_input_tokens: {type: integer, description: The number of tokens that Perplexity read from the prompt cache.}

  - target: $.components.schemas.WebSearchTool.properties
    update:
      search_type: {type: string, description: "The kind of search: web, or fast."}
      max_results: *maxResults
      max_tokens: *maxTokens
      max_tokens_per_page: *maxPageTokens
      allowed_callers: *allowedCallers

  - target: $.components.schemas.WebSearchFilters.properties
    update:
      search_domain_filter: *domainFilter
      search_recency_filter: {type: string, description: "The greatest age of a page: hour, day, week, month or year."}
      search_after_date_filter: {type: string, description: "The day, as MM/DD/YYYY, after which a page must have been published."}
      search_before_date_filter: {type: string, description: The day before which a page must have been published.}
      last_updated_after_filter: {type: string, description: The day after which a page must have last changed.}
      last_updated_before_filter: {type: string, description: The day before which a page must have last changed.}
      snapshot_as_of: *snapshot

  - target: $.components.schemas.UserLocation.properties
    update:
      latitude: {type: number, description: The latitude in degrees.}
      longitude: {type: number, description: The longitude in degrees.}

  - target: $.components.schemas['FunctionCall','FunctionCallItemParam','FunctionCallOutput','FunctionCallOutputItemParam','MCPApprovalRequest'].properties
    x-respgen-replace: true
    update:
      thought_signature: {type: string, description: The seal on the reasoning that led to the call. Send it back unchanged.}

  - target: $.components.schemas['MCPListTools','MCPCall','MCPApprovalRequest'].properties
    update:
      connector_id: *connectorID
  - target: $.components.schemas['MCPCall','MCPApprovalRequest']
    update:
      x-respgen-call: {tool: [PerplexityConnectorTool]}

  - target: $.components.schemas.ToolSearchOutput.properties
    update:
      arguments: {type: string, description: "The arguments of the search, in JSON."}

  - target: $.components.schemas.ResponseFailedStreamingEvent.properties
    x-respgen-replace: true
    update:
      error: {$ref: "#/components/schemas/Error", description: "The cause, which Perplexity gives in place of the response."}

  - target: $.components.schemas.ResponseStatus
    update:
      enum: [requires_action]
      x-enumDescriptions:
        requires_action: that Perplexity waits for the caller to answer a call.
