overlay: 1.0.0
info:
  title: OpenRouter's routing, plugins, tools, items and costs
  version: "2027-01-02"
x-respgen-extends: openai
actions:
  - target: $
    update:
      x-respgen-providers:
        OpenRouter:
          url: https://openrouter.ai/api/v1
          keyEnv: OPENROUTER_API_KEY
          description: A model's name starts with its maker's, as in openai/gpt-oss-120b.

  - target: $.components.schemas
    x-respgen-replace: true
    update:
      # Routing

      OpenRouterRouting:
        description: The rules by which OpenRouter picks a host for the model.
        type: object
        properties:
          order: {type: [array, "null"], items: {type: string}, description: "The hosts to try first, in order."}
          only: {type: [array, "null"], items: {type: string}, description: The only hosts to use.}
          ignore: {type: [array, "null"], items: {type: string}, description: The hosts never to use.}
          allow_fallbacks: {type: [boolean, "null"], description: Whether another host may stand in for one that fails.}
          require_parameters: {type: [boolean, "null"], description: Whether a host must support every setting of the request.}
          data_collection: {type: [string, "null"], description: "Whether hosts that keep prompts may be used: allow or deny."}
          zdr: {type: [boolean, "null"], x-go-name: ZDR, description: Whether a host must retain no data at all.}
          tee: {type: [boolean, "null"], x-go-name: TEE, description: Whether a host must run the model in a trusted enclave.}
          enforce_distillable_text: {type: [boolean, "null"], description: Whether the model's license must allow training on its output.}
          quantizations: {type: [array, "null"], items: {type: string}, description: "The precisions at which the model may run, such as fp8."}
          max_price: {$ref: "#/components/schemas/OpenRouterPrices", description: The highest prices to pay.}
          sort:
            description: The ranking of the hosts that no order names.
            anyOf: [{$ref: "#/components/schemas/OpenRouterSort"}, {type: "null"}]
          preferred_max_latency:
            description: The latency, in seconds, above which a host is tried last.
            anyOf: [{$ref: "#/components/schemas/OpenRouterCutoff"}, {type: "null"}]
          preferred_min_throughput:
            description: The number of tokens a second below which a host is tried last.
            anyOf: [{$ref: "#/components/schemas/OpenRouterCutoff"}, {type: "null"}]
          options:
            description: The settings to pass on to each host, by its name.
            type: object
            additionalProperties: {type: object, additionalProperties: true}

      OpenRouterPrices:
        description: A set of prices in US dollars, each a decimal in a string or a number.
        type: object
        properties:
          prompt: {$ref: "#/components/schemas/OpenRouterPrice", description: The price of a million tokens read.}
          completion: {$ref: "#/components/schemas/OpenRouterPrice", description: The price of a million tokens written.}
          image: {$ref: "#/components/schemas/OpenRouterPrice", description: The price of an image.}
          audio: {$ref: "#/components/schemas/OpenRouterPrice", description: The price of a unit of audio.}
          request: {$ref: "#/components/schemas/OpenRouterPrice", description: The price of a request.}

      OpenRouterPrice:
        description: An amount in US dollars.
        oneOf:
          - {type: string}
          - {type: number}

      OpenRouterSort:
        description: A ranking of hosts.
        oneOf:
          - $ref: "#/components/schemas/OpenRouterSortKey"
          - $ref: "#/components/schemas/OpenRouterSortRule"

      OpenRouterSortKey:
        description: A quality by which hosts are ranked.
        type: string
        enum: [price, throughput, latency, exacto]
        x-enumDescriptions:
          price: the cheapest first.
          throughput: the fastest writer first.
          latency: the quickest to start first.
          exacto: the most reliable at calling tools first.

      OpenRouterSortRule:
        description: A ranking of the hosts of several models.
        type: object
        properties:
          by:
            description: The quality to rank by.
            anyOf: [{$ref: "#/components/schemas/OpenRouterSortKey"}, {type: "null"}]
          partition: {type: [string, "null"], description: "The groups that are ranked apart: model, or none to rank all hosts together."}

      OpenRouterCutoff:
        description: A bound on a host's median, or bounds on several percentiles.
        oneOf:
          - {type: number}
          - $ref: "#/components/schemas/OpenRouterPercentiles"

      OpenRouterPercentiles:
        description: A set of bounds on percentiles.
        type: object
        properties:
          p50: {type: [number, "null"], description: The bound on the median.}
          p75: {type: [number, "null"], description: The bound on the 75th percentile.}
          p90: {type: [number, "null"], description: The bound on the 90th percentile.}
          p99: {type: [number, "null"], description: The bound on the 99th percentile.}

      OpenRouterMetadata:
        description: An account of how a request was routed, which the header X-OpenRouter-Metadata asks for.
        type: object
        properties:
          requested: {type: string, description: The model that the request named.}
          strategy: {type: string, description: "The way in which a model was picked, such as direct, auto or fallback."}
          summary: {type: string, description: "The account in one line, for people."}
          region: {type: [string, "null"], description: The region that took the request.}
          is_byok: &ownKey {type: boolean, x-go-name: IsBYOK, description: Whether the host was paid through the account's own key for it.}
          attempt: {type: integer, description: The number of the attempt that succeeded.}
          attempts: {type: array, items: {$ref: "#/components/schemas/OpenRouterAttempt"}, description: The hosts that were tried.}
          endpoints: {$ref: "#/components/schemas/OpenRouterEndpoints", description: The hosts that could have been.}
          generation_time: {type: [integer, "null"], description: "How long the host took, in milliseconds."}
          params: {$ref: "#/components/schemas/OpenRouterRouteParams", description: The bounds that the router worked with.}
          pipeline: {type: array, items: {$ref: "#/components/schemas/OpenRouterStage"}, description: The stages that acted on the request.}

      OpenRouterAttempt:
        description: A request that OpenRouter made to a host.
        type: object
        properties:
          model: &model {type: string, description: The name of the model.}
          provider: &host {type: string, description: The name of the host.}
          status: &httpStatus {type: integer, description: The HTTP status of the reply.}

      OpenRouterEndpoints:
        description: The hosts among which OpenRouter chose.
        type: object
        properties:
          total: {type: integer, description: The number of hosts before any rule was applied.}
          available: {type: array, items: {$ref: "#/components/schemas/OpenRouterEndpoint"}, description: The hosts that were left.}

      OpenRouterEndpoint:
        description: A model at one host.
        type: object
        properties:
          model: *model
          provider: *host
          selected: {type: boolean, description: Whether this one was used.}

      OpenRouterRouteParams:
        description: The bounds within which a router picked a model.
        type: object
        properties:
          quality_floor: {type: number, description: The lowest quality allowed.}
          throughput_floor: {type: number, description: The lowest throughput allowed.}
          version_group: {type: string, description: The family whose latest model was wanted.}

      OpenRouterStage:
        description: A guardrail, plugin or other stage that acted on a request or its response.
        type: object
        properties:
          type: {type: string, description: "The kind of stage, such as guardrail or plugin."}
          name: {type: string, description: The name of the stage.}
          summary: {type: string, description: "The account of what it did, for people."}
          data: {type: object, additionalProperties: true, description: The details that are particular to the stage.}
          cost_usd: {type: [number, "null"], x-go-name: CostUSD, description: The price of the stage in US dollars.}
          guardrail_id: {type: string, description: The id of the guardrail.}
          guardrail_scope: {type: string, description: The level at which the guardrail was set.}

      # Plugins

      OpenRouterPlugin:
        description: A stage that OpenRouter runs around the model, whether the model asks for it or not.
        discriminator: {propertyName: id}
        oneOf:
          - $ref: "#/components/schemas/OpenRouterWebPlugin"
          - $ref: "#/components/schemas/OpenRouterFetchPlugin"
          - $ref: "#/components/schemas/OpenRouterFileParserPlugin"
          - $ref: "#/components/schemas/OpenRouterHealingPlugin"
          - $ref: "#/components/schemas/OpenRouterCompressionPlugin"
          - $ref: "#/components/schemas/OpenRouterModerationPlugin"
          - $ref: "#/components/schemas/OpenRouterAutoPlugin"
          - $ref: "#/components/schemas/OpenRouterAutoBetaPlugin"
          - $ref: "#/components/schemas/OpenRouterParetoPlugin"
          - $ref: "#/components/schemas/OpenRouterSwitchyardPlugin"
          - $ref: "#/components/schemas/OpenRouterJevPlugin"
          - $ref: "#/components/schemas/OpenRouterFusionPlugin"
          - $ref: "#/components/schemas/OpenRouterAlignmentPlugin"
          - $ref: "#/components/schemas/OpenRouterArmorPlugin"

      OpenRouterWebPlugin:
        description: A plugin that searches the web and puts the results in the prompt.
        type: object
        required: [id]
        properties:
          id: {const: web}
          enabled: &enabled {type: boolean, description: Whether the plugin runs. It does unless this is false.}
          <<: &search
            engine: {type: string, description: "The search engine, such as native for the host's own, exa or parallel."}
            mode: {type: string, description: "The engine's own setting for speed against depth, such as fast or deep."}
            max_results: &maxResults {type: integer, description: The most results that one search returns.}
            max_uses: &maxUses {type: integer, description: The most calls in one response.}
            x_search: {$ref: "#/components/schemas/OpenRouterXSearch", description: "The settings for searching X too, on xAI's models."}
          include_domains: &onlyDomains {type: array, items: {type: string}, description: The only domains to use.}
          exclude_domains: &notDomains {type: array, items: {type: string}, description: The domains to leave out.}
          search_prompt: {type: string, description: The text that introduces the results to the model.}
          user_location: &userLocation
            description: The place to favor in results.
            anyOf: [{$ref: "#/components/schemas/UserLocation"}, {type: "null"}]

      OpenRouterXSearch:
        description: The settings for a search of X.
        type: object
        properties:
          allowed_x_handles: {type: array, items: {type: string}, description: The only accounts whose posts count.}
          excluded_x_handles: {type: array, items: {type: string}, description: The accounts whose posts do not count.}
          from_date: {type: string, description: "The first day to search, as YYYY-MM-DD."}
          to_date: {type: string, description: "The last day to search, as YYYY-MM-DD."}
          enable_image_understanding: {type: boolean, description: Whether the model looks at the images that it finds.}
          enable_video_understanding: {type: boolean, description: Whether the model watches the videos that it finds.}

      OpenRouterFetchPlugin:
        description: A plugin that reads pages for the model.
        type: object
        required: [id]
        properties:
          id: {const: web-fetch}
          <<: &fetch
            allowed_domains: *onlyDomains
            blocked_domains: *notDomains
            max_content_tokens: {type: integer, description: The most tokens that the model reads of one page.}
            max_uses: *maxUses

      OpenRouterFileParserPlugin:
        description: A plugin that turns files into text, for models that cannot read them.
        type: object
        required: [id]
        properties:
          id: {const: file-parser}
          enabled: *enabled
          pdf: {$ref: "#/components/schemas/OpenRouterPDFOptions", x-go-name: PDF, description: The settings for PDFs.}

      OpenRouterPDFOptions:
        description: The settings for reading a PDF.
        type: object
        properties:
          engine: {type: string, description: "The reader: native, mistral-ocr or cloudflare-ai."}

      OpenRouterHealingPlugin:
        description: A plugin that mends an answer whose JSON is malformed.
        type: object
        required: [id]
        properties:
          id: {const: response-healing}
          enabled: *enabled

      OpenRouterCompressionPlugin:
        description: A plugin that shortens a prompt which would not fit the model.
        type: object
        required: [id]
        properties:
          id: {const: context-compression}
          enabled: *enabled
          engine: {type: string, description: "The method: middle-out, which cuts from the middle."}

      OpenRouterModerationPlugin:
        description: A plugin that screens the input.
        type: object
        required: [id]
        properties:
          id: {const: moderation}

      OpenRouterAutoPlugin:
        description: The settings for the router that picks a model to suit the prompt.
        type: object
        required: [id]
        properties:
          id: {const: auto-router}
          <<: &autoRouter
            enabled: *enabled
            allowed_models: &onlyModels {type: array, items: {type: string}, description: "The only models to pick from, with * for any text."}
            excluded_models: &notModels {type: array, items: {type: string}, description: "The models never to pick, with * for any text."}
            cost_tier: &costTier {type: string, description: "The band of prices to pick from, such as low, medium or high."}
            cost_quality_tradeoff: {type: integer, description: "The older form of the cost tier, from 0 to 10."}
          pin_model: {type: boolean, description: Whether later turns keep the model of the last answer.}

      OpenRouterAutoBetaPlugin:
        description: The settings for the trial version of the router that picks a model.
        type: object
        required: [id]
        properties:
          id: {const: auto-beta-router}
          <<: *autoRouter

      OpenRouterParetoPlugin:
        description: The settings for the router that picks a coding model by its score and price.
        type: object
        required: [id]
        properties:
          id: {const: pareto-router}
          enabled: *enabled
          min_coding_score: {type: number, description: "The level of skill wanted, from 0 to 1."}
          max_price: {type: number, description: "The highest price of a million tokens read, in US dollars, in place of a level."}
          price_source: {type: string, description: "The price that counts: prompt or weighted_avg."}

      OpenRouterSwitchyardPlugin:
        description: The settings for the router that gives harder tasks to a stronger model.
        type: object
        required: [id]
        properties:
          id: {const: switchyard-router}
          algorithm: {type: string, description: "The way of picking, such as capability, stage or random."}
          judge_model: {type: string, description: The model that rates the task.}

      OpenRouterJevPlugin:
        description: The settings for the router named Jev.
        type: object
        required: [id]
        properties:
          id: {const: jev-router}
          models: *onlyModels
          allowed_models: *onlyModels
          excluded_models: *notModels
          cost_tier: *costTier

      OpenRouterFusionPlugin:
        description: A plugin that puts the prompt to a panel of models, and has one more compare their answers.
        type: object
        required: [id]
        properties:
          id: {const: fusion}
          enabled: *enabled
          preset: {type: string, description: "The name of a ready-made panel, such as general-fast."}
          <<: &panel
            analysis_models: {type: array, items: {type: string}, description: The models on the panel.}
            model: {type: string, description: The model that compares the answers.}
            tools: &innerTools {type: array, items: {$ref: "#/components/schemas/Tool"}, description: The hosted tools that the inner models may use.}
            max_tool_calls: &innerCalls {type: integer, description: The most rounds of tool calls for an inner model.}

      # Checking what the model does

      OpenRouterAlignmentPlugin:
        description: A plugin that checks each of the model's turns against rules.
        type: object
        required: [id, rules]
        properties:
          id: {const: alignment}
          rules: {type: array, items: {$ref: "#/components/schemas/OpenRouterAlignmentRule"}, description: The rules.}
          mode: &enforcement {type: string, description: "The effect of a breach: enforce withholds it, and audit only reports it."}
          threshold: &threshold {type: number, description: The probability from which a rule counts as broken.}
          instruct: {type: boolean, description: Whether the model is told the rules.}
          max_retries: {type: integer, description: How often the model may try again after a breach.}

      OpenRouterAlignmentRule:
        description: A rule that a model's turns must keep.
        type: object
        required: [rule, watch]
        properties:
          rule: {type: string, description: The rule in words.}
          watch: {type: array, items: {type: string}, description: "The parts to check: content, tool_calls, refusal, images or audio."}

      OpenRouterAlignment:
        description: The findings of the alignment plugin.
        type: object
        properties:
          calls: {type: array, items: {$ref: "#/components/schemas/OpenRouterAlignmentCheck"}, description: The finding on each turn.}
          rejected: {description: "The output that was withheld, as a list of items or as a chat completion's message."}

      OpenRouterAlignmentCheck:
        description: The finding on one of the model's turns.
        type: object
        properties:
          call: {type: integer, description: "The number of the turn, from 1."}
          outcome: {type: string, description: "The verdict: allowed, blocked or unavailable."}
          reason: {type: string, description: "The cause of there being no verdict, such as time_limit."}
          rules: {type: array, items: {$ref: "#/components/schemas/OpenRouterRuleCheck"}, description: "The finding on each rule, in order."}

      OpenRouterRuleCheck:
        description: The finding on one rule.
        type: object
        properties:
          applicable: {type: boolean, description: Whether the turn has a part that the rule watches.}
          broken: {type: boolean, description: Whether the rule counts as broken.}
          probability: {type: [number, "null"], description: How likely it is that the rule was broken.}

      OpenRouterArmorPlugin:
        description: A plugin that checks each call for danger before the caller gets it.
        type: object
        required: [id]
        properties:
          id: {const: armor}
          enabled: *enabled
          mode: *enforcement
          on_error: {type: string, description: "The fate of a call that could not be checked: log or block."}
          output_mode: {type: string, description: "The form in which a blocked call is reported, such as text or custom_item."}
          evaluate_native_tools: {type: boolean, description: Whether the calls of the host's own tools are checked too.}
          use_cc_style_default_rules: {type: boolean, x-go-name: UseDefaultRules, description: Whether a ready-made set of rules comes first.}
          classifier_context: {$ref: "#/components/schemas/OpenRouterArmorContext", description: The caller's own rules.}

      OpenRouterArmorContext:
        description: A set of rules for checking calls, with the version of its format.
        type: object
        required: [v]
        properties:
          v: {type: integer, x-go-name: Version, description: "The version of the format, which is 1."}
          auto_mode: {$ref: "#/components/schemas/OpenRouterArmorRules", description: The rules.}

      OpenRouterArmorRules:
        description: The rules for checking calls.
        type: object
        properties:
          hard_deny:
            description: The rules that always block a call.
            <<: &armorEntries {type: array, items: {$ref: "#/components/schemas/OpenRouterArmorEntry"}}
          soft_deny: {<<: *armorEntries, description: The rules that block a call unless another allows it.}
          allow: {<<: *armorEntries, description: The exceptions to those.}
          environment: {<<: *armorEntries, description: The facts about where the calls run.}

      OpenRouterArmorEntry:
        description: A rule or a fact, as text or with a name.
        oneOf:
          - {type: string}
          - $ref: "#/components/schemas/OpenRouterArmorRule"

      OpenRouterArmorRule:
        description: A named rule, or a named fact.
        type: object
        properties:
          id: {type: string, description: The id of a rule.}
          name: {type: string, description: The name of the rule or the fact.}
          instructions: {type: string, description: The rule in words.}
          threshold: *threshold
          value: {type: string, description: The fact in words.}

      OpenRouterBlockedCall:
        description: A call that the armor plugin withheld. It needs no output, as the model has been told why.
        type: object
        required: [type, id, status, call_id, name, arguments]
        properties:
          type: {const: "openrouter:armor_blocked"}
          id: &id {type: string, description: The id that the server gave the item.}
          status: &status {$ref: "#/components/schemas/ToolStatus", description: How far the call has got.}
          call_id: &callID {type: string, description: The id that the model gave the call.}
          name: {type: string, description: The name of the tool.}
          namespace: {type: string, description: The name of the namespace that holds the tool.}
          arguments: &arguments {type: string, description: "The arguments that the model wrote, in JSON."}
          explanation: {type: string, description: The rule that blocked the call.}
          reason: {type: string, description: The text that the model got in place of a result.}

      OpenRouterSafeguard:
        description: The findings of one safeguard.
        type: object
        properties:
          type: {type: string, description: "The kind of safeguard, such as dangerous_tool_use."}
          status: {$ref: "#/components/schemas/OpenRouterSafeguardStatus", description: The findings.}

      OpenRouterSafeguardStatus:
        description: The findings of a safeguard, if it ran.
        type: object
        properties:
          type: {type: string, description: "The state of the safeguard, such as available."}
          tool_uses:
            description: The finding on each call, by its id.
            type: object
            additionalProperties: {$ref: "#/components/schemas/OpenRouterCallCheck"}

      OpenRouterCallCheck:
        description: A safeguard's finding on one call.
        type: object
        properties:
          type: {type: string, description: "How the check went: evaluated, skipped or unavailable."}
          outcome: {type: string, description: "The verdict: flagged or not_flagged."}
          explanation: {type: string, description: The rule behind the verdict.}
          reason: {type: string, description: The cause of there being no verdict.}

      # Searching and reading the web

      OpenRouterWebSearchTool:
        description: A tool with which OpenRouter searches the web for any model.
        <<: &tagged {type: object, required: [type]}
        properties:
          type: {const: "openrouter:web_search"}
          parameters: {$ref: "#/components/schemas/OpenRouterWebSearchOptions", description: The settings of the tool.}

      OpenRouterWebSearchOptions:
        description: The settings for searching the web.
        type: object
        properties:
          <<: *search
          allowed_domains: *onlyDomains
          excluded_domains: *notDomains
          include_domains: {<<: *onlyDomains, description: The other name for the allowed domains.}
          exclude_domains: {<<: *notDomains, description: The other name for the excluded domains.}
          max_total_results: {type: integer, description: The most results of all the searches together.}
          max_characters: {type: integer, description: The most characters that the model reads of one result.}
          search_context_size: {$ref: "#/components/schemas/SearchContextSize", description: How much of what is found the model reads.}
          user_location: *userLocation
          allow_uncapped_native: &uncapped
            description: Whether the host's own search may run though OpenRouter cannot hold it to the key's spending limit.
            type: boolean

      OpenRouterWebSearchCall:
        description: A web search that OpenRouter ran.
        x-respgen-call: {tool: [OpenRouterWebSearchTool, WebSearchTool, WebSearchPreviewTool]}
        <<: &item {type: object, required: [type, status]}
        properties:
          type: {const: "openrouter:web_search"}
          <<: &hosted
            id: *id
            status: *status
            error: &error {type: string, description: The reason that the call failed.}
          action: {$ref: "#/components/schemas/WebAction", description: The query and its sources.}

      OpenRouterWebFetchTool:
        description: A tool with which OpenRouter reads a page for any model.
        <<: *tagged
        properties:
          type: {const: "openrouter:web_fetch"}
          parameters: {$ref: "#/components/schemas/OpenRouterWebFetchOptions", description: The settings of the tool.}

      OpenRouterWebFetchOptions:
        description: The settings for reading pages.
        type: object
        properties:
          engine: &engine {type: string, description: "The party that runs the tool, such as auto, native for the host, or openrouter."}
          <<: *fetch

      OpenRouterWebFetchCall:
        description: A page that OpenRouter read.
        x-respgen-call: {tool: OpenRouterWebFetchTool}
        <<: *item
        properties:
          type: {const: "openrouter:web_fetch"}
          <<: *hosted
          url: &pageURL {type: string, description: The address of the page.}
          title: &pageTitle {type: string, description: The title of the page.}
          content: {type: string, description: The text of the page.}
          httpStatus: *httpStatus
          retrieved_at: {type: string, description: The time at which the page was read.}

      OpenRouterBrowserCall:
        description: A step that the model took in a hosted browser.
        <<: *item
        properties:
          type: {const: "openrouter:browser_use"}
          <<: *hosted
          action: {type: string, description: The step taken.}
          screenshotB64: {type: string, description: "The picture of the page afterwards, in base64."}

      # Running commands and code

      OpenRouterShellTool:
        description: A tool with which any model runs a series of commands in OpenRouter's sandbox.
        <<: *tagged
        properties:
          type: {const: "openrouter:shell"}
          parameters: {$ref: "#/components/schemas/OpenRouterSandboxOptions", description: The settings of the tool.}

      OpenRouterBashTool:
        description: A tool with which any model runs one command in OpenRouter's sandbox.
        <<: *tagged
        properties:
          type: {const: "openrouter:bash"}
          parameters: {$ref: "#/components/schemas/OpenRouterSandboxOptions", description: The settings of the tool.}

      OpenRouterSandboxOptions:
        description: The settings for running commands.
        type: object
        properties:
          engine: *engine
          environment: {$ref: "#/components/schemas/ShellEnvironment", description: The container in which they run.}

      OpenRouterShellCall:
        description: A series of commands that ran in OpenRouter's sandbox, with their results.
        x-respgen-call: {tool: [OpenRouterShellTool, ShellTool]}
        <<: *item
        properties:
          type: {const: "openrouter:shell"}
          <<: &sandboxCall
            <<: *hosted
            call_id: *callID
            arguments: *arguments
            container_id: &containerID {type: string, description: The id of the container.}
            files: &madeFiles
              description: The files that were made or changed.
              type: array
              items: {$ref: "#/components/schemas/ContainerFileCitation"}
          action: {$ref: "#/components/schemas/ShellAction", description: The commands.}
          output: {type: array, items: {$ref: "#/components/schemas/ShellResult"}, description: The result of each.}

      OpenRouterBashCall:
        description: A command that ran in OpenRouter's sandbox, with its result.
        x-respgen-call: {tool: OpenRouterBashTool}
        <<: *item
        properties:
          type: {const: "openrouter:bash"}
          <<: *sandboxCall
          command: {type: string, description: The command.}
          stdout: &stdout {type: string, description: The text on standard output.}
          stderr: &stderr {type: string, description: The text on standard error.}
          exitCode: &exitCode {type: integer, description: The exit status of the process.}

      OpenRouterCodeCall:
        description: A run of code that OpenRouter hosted.
        x-respgen-call: {tool: CodeInterpreterTool}
        <<: *item
        properties:
          type: {const: "openrouter:code_interpreter"}
          <<: *hosted
          language: {type: string, description: The language of the code.}
          code: {type: string, description: The code that the model wrote.}
          stdout: *stdout
          stderr: *stderr
          exitCode: *exitCode

      OpenRouterCodeFile:
        description: A file that a run of code made.
        <<: *tagged
        properties:
          type: {const: file}
          id: &fileID {type: string, description: The id of the file.}
          filename: &filename {type: string, description: The name of the file.}
          media_type: {type: string, description: The media type of the file.}
          size_bytes: {type: integer, description: The size of the file in bytes.}
          sha256: {type: string, x-go-name: SHA256, description: The SHA-256 digest of the file.}
          download_url: {type: string, description: The address from which to download it.}
          expires_at: {type: string, description: The time until which that address works.}
          status: {type: string, description: How far the saving of the file has got.}
          error_code: {type: string, description: The name of the failure to save it.}

      # Files

      OpenRouterPatchTool:
        description: A tool with which any model proposes changes to the caller's files.
        <<: *tagged
        properties:
          type: {const: "openrouter:apply_patch"}
          parameters: {$ref: "#/components/schemas/OpenRouterPatchOptions", description: The settings of the tool.}

      OpenRouterPatchOptions:
        description: The settings for proposing patches.
        type: object
        properties:
          engine: *engine

      OpenRouterPatchCall:
        description: A change to a file that OpenRouter has checked, and that the caller applies.
        x-respgen-call:
          tool: [OpenRouterPatchTool, ApplyPatchTool]
          output: ApplyPatchCallOutput
          failure: {status: failed, output: $text}
        <<: *item
        properties:
          type: {const: "openrouter:apply_patch"}
          <<: *hosted
          call_id: *callID
          operation: {$ref: "#/components/schemas/Patch", description: The change.}

      OpenRouterFilesTool:
        description: A tool with which any model reads and writes the files of the key's workspace.
        <<: *tagged
        properties:
          type: {const: "openrouter:files"}
          parameters: {type: object, additionalProperties: true, description: "The settings of the tool, of which it has none yet."}

      OpenRouterFilesCall:
        description: An operation of the model's on the workspace's files.
        x-respgen-call: {tool: OpenRouterFilesTool}
        <<: *item
        properties:
          type: {const: "openrouter:files"}
          <<: *hosted
          call_id: *callID
          arguments: *arguments
          operation: {type: string, description: "The operation, such as read or write."}
          file_id: *fileID
          filename: *filename
          result: {type: string, description: The text that the model got back.}

      OpenRouterFileSearchCall:
        description: A search of files that OpenRouter ran.
        x-respgen-call: {tool: FileSearchTool}
        <<: *item
        properties:
          type: {const: "openrouter:file_search"}
          <<: *hosted
          queries: {type: array, items: {type: string}, description: The queries that were run.}

      OpenRouterEditorCall:
        description: A step that the model took in a hosted text editor.
        <<: *item
        properties:
          type: {const: "openrouter:text_editor"}
          <<: *hosted
          command: {type: string, description: "The step: view, create, str_replace or insert."}
          filePath: {type: string, description: The path of the file.}

      OpenRouterMemoryCall:
        description: A step that the model took in its hosted memory.
        <<: *item
        properties:
          type: {const: "openrouter:memory"}
          <<: *hosted
          action: {type: string, description: "The step: read, write or delete."}
          key: {type: string, description: The name of the entry.}
          value: {description: The content of the entry.}

      # Asking other models

      OpenRouterAdvisorTool:
        description: A tool with which the model asks a stronger one for advice.
        <<: *tagged
        properties:
          type: {const: "openrouter:advisor"}
          parameters: {$ref: "#/components/schemas/OpenRouterAdvisorOptions", description: The settings of the tool.}

      OpenRouterAdvisorOptions:
        description: The settings for a model that gives advice.
        type: object
        properties:
          <<: &helper
            name: &helperName {type: string, description: The name that tells this helper from others of its kind.}
            model: *model
            instructions: {type: string, description: The system prompt of the inner model.}
            temperature: &temperature {type: number, description: The temperature of the inner model.}
            max_completion_tokens: &innerTokens {type: integer, description: The most tokens that the inner model writes.}
            reasoning: &reasoning {$ref: "#/components/schemas/ReasoningParam", description: The settings for the inner model's reasoning.}
          forward_transcript: {type: boolean, description: Whether the advisor reads the whole conversation.}
          stream: {type: boolean, description: Whether the advice is streamed as it is written.}

      OpenRouterAdvisorCall:
        description: A question to an advisor, with its answer.
        x-respgen-call: {tool: OpenRouterAdvisorTool}
        <<: *item
        properties:
          type: {const: "openrouter:advisor"}
          <<: *hosted
          instance_name: &instanceName {type: string, description: The name of the function as which the model saw this helper.}
          model: *model
          prompt: {type: string, description: The question.}
          advice: {type: string, description: The answer.}

      OpenRouterSubagentTool:
        description: A tool with which the model hands a task to another.
        <<: *tagged
        properties:
          type: {const: "openrouter:subagent"}
          parameters: {$ref: "#/components/schemas/OpenRouterSubagentOptions", description: The settings of the tool.}

      OpenRouterSubagentOptions:
        description: The settings for a model that takes tasks.
        type: object
        properties:
          <<: *helper
          tools: *innerTools
          max_tool_calls: *innerCalls
          inherit_functions: {type: boolean, description: Whether the subagent may call all the request's functions.}
          inherited_function_names: {type: array, items: {type: string}, description: The names of the functions that it may call.}

      OpenRouterSubagentCall:
        description: A task that a subagent was given, with its result.
        x-respgen-call: {tool: OpenRouterSubagentTool}
        <<: *item
        properties:
          type: {const: "openrouter:subagent"}
          <<: *hosted
          call_id: *callID
          name: *helperName
          instance_name: *instanceName
          model: *model
          task_name: {type: string, description: The short name of the task.}
          task_description: {type: string, description: The task in full.}
          outcome: {type: string, description: The subagent's report.}

      OpenRouterFusionTool:
        description: A tool with which the model puts a question to a panel of models.
        <<: *tagged
        properties:
          type: {const: "openrouter:fusion"}
          parameters: {$ref: "#/components/schemas/OpenRouterFusionOptions", description: The settings of the tool.}

      OpenRouterFusionOptions:
        description: The settings for a panel of models.
        type: object
        properties:
          <<: *panel
          temperature: *temperature
          max_completion_tokens: *innerTokens
          reasoning: *reasoning
          cache_control: &cacheControl {$ref: "#/components/schemas/OpenRouterCacheControl", description: The demand that the prompt be cached.}

      OpenRouterFusionCall:
        description: The answers of a panel of models, and their comparison.
        x-respgen-call: {tool: OpenRouterFusionTool}
        <<: *item
        properties:
          type: {const: "openrouter:fusion"}
          <<: *hosted
          responses: {type: array, items: {$ref: "#/components/schemas/OpenRouterPanelAnswer"}, description: The answers.}
          failed_models: {type: array, items: {$ref: "#/components/schemas/OpenRouterPanelFailure"}, description: The models that gave none.}
          failure_reason: {type: string, description: The name of the failure of the whole call.}
          sources: {type: array, items: {$ref: "#/components/schemas/OpenRouterPanelSource"}, description: The pages that the panel read.}
          analysis: &analysis {$ref: "#/components/schemas/OpenRouterAnalysis", description: The comparison of the answers.}

      OpenRouterPanelAnswer:
        description: The answer of one model on a panel.
        type: object
        properties:
          model: *model
          content: &answer {type: string, description: The text of the answer.}

      OpenRouterPanelFailure:
        description: The failure of one model on a panel.
        type: object
        properties: &panelFailure
          model: *model
          error: *error
          status_code: *httpStatus

      OpenRouterPanelSource:
        description: A page that a panel read.
        type: object
        properties:
          url: *pageURL
          title: *pageTitle

      OpenRouterAnalysis:
        description: A comparison of a panel's answers.
        type: object
        properties:
          consensus: {type: array, items: {type: string}, description: The points on which the models agree.}
          contradictions: {type: array, items: {$ref: "#/components/schemas/OpenRouterDispute"}, description: The points on which they differ.}
          partial_coverage: {type: array, items: {$ref: "#/components/schemas/OpenRouterSharedPoint"}, description: The points that some made.}
          unique_insights: {type: array, items: {$ref: "#/components/schemas/OpenRouterInsight"}, description: The points that one made.}
          blind_spots: {type: array, items: {type: string}, description: The points that none made.}

      OpenRouterDispute:
        description: A point on which a panel's models differ.
        type: object
        properties:
          topic: &point {type: string, description: The point.}
          stances: {type: array, items: {$ref: "#/components/schemas/OpenRouterStance"}, description: The view of each model.}

      OpenRouterStance:
        description: The view of one model on a disputed point.
        type: object
        properties:
          model: *model
          stance: {type: string, description: The view.}

      OpenRouterSharedPoint:
        description: A point that some of a panel's models made.
        type: object
        properties:
          point: *point
          models: {type: array, items: {type: string}, description: The models that made it.}

      OpenRouterInsight:
        description: A point that only one of a panel's models made.
        type: object
        properties:
          insight: *point
          model: *model

      OpenRouterFusionInProgressEvent:
        description: The event sent when a call to a panel starts.
        <<: &event {type: object, required: [type, sequence_number, item_id, output_index]}
        properties:
          type:
            enum: ["openrouter:response.fusion_call.in_progress", response.fusion_call.in_progress]
            default: response.fusion_call.in_progress
          <<: &itemEvent
            sequence_number: &sequenceNumber {type: integer, description: The position of the event in its stream.}
            item_id: {type: string, description: The id of the item that the event is about.}
            output_index: {type: integer, description: The position of the item in the response's output.}

      OpenRouterPanelAddedEvent:
        description: The event sent when a model on a panel starts.
        <<: *event
        properties:
          type:
            enum: ["openrouter:response.fusion_call.panel.added", response.fusion_call.panel.added]
            default: response.fusion_call.panel.added
          <<: *itemEvent
          model: *model

      OpenRouterPanelDeltaEvent:
        description: The event that carries the next piece of a panel model's answer.
        <<: *event
        properties:
          type:
            enum: ["openrouter:response.fusion_call.panel.delta", response.fusion_call.panel.delta]
            default: response.fusion_call.panel.delta
          <<: *itemEvent
          model: *model
          delta: &delta {type: string, description: The text to append.}

      OpenRouterPanelReasoningDeltaEvent:
        description: The event that carries the next piece of a panel model's reasoning.
        <<: *event
        properties:
          type:
            enum: ["openrouter:response.fusion_call.panel.reasoning.delta", response.fusion_call.panel.reasoning.delta]
            default: response.fusion_call.panel.reasoning.delta
          <<: *itemEvent
          model: *model
          delta: *delta

      OpenRouterPanelCompletedEvent:
        description: The event sent when a model on a panel has answered.
        <<: *event
        properties:
          type:
            enum: ["openrouter:response.fusion_call.panel.completed", response.fusion_call.panel.completed]
            default: response.fusion_call.panel.completed
          <<: *itemEvent
          model: *model
          content: *answer

      OpenRouterPanelFailedEvent:
        description: The event sent when a model on a panel fails.
        <<: *event
        properties:
          type:
            enum: ["openrouter:response.fusion_call.panel.failed", response.fusion_call.panel.failed]
            default: response.fusion_call.panel.failed
          <<: [*itemEvent, *panelFailure]

      OpenRouterAnalysisInProgressEvent:
        description: The event sent when the comparison of a panel's answers starts.
        <<: *event
        properties:
          type:
            enum: ["openrouter:response.fusion_call.analysis.in_progress", response.fusion_call.analysis.in_progress]
            default: response.fusion_call.analysis.in_progress
          <<: *itemEvent
          analyst_model: {type: string, description: The model that compares the answers.}
          judge_model: {type: string, description: The other name for that model.}

      OpenRouterAnalysisCompletedEvent:
        description: The event sent when a panel's answers have been compared.
        <<: *event
        properties:
          type:
            enum: ["openrouter:response.fusion_call.analysis.completed", response.fusion_call.analysis.completed]
            default: response.fusion_call.analysis.completed
          <<: *itemEvent
          analysis: *analysis

      OpenRouterFusionCompletedEvent:
        description: The event sent when a call to a panel ends.
        <<: *event
        properties:
          type:
            enum: ["openrouter:response.fusion_call.completed", response.fusion_call.completed]
            default: response.fusion_call.completed
          <<: *itemEvent

      # Finding tools and models

      OpenRouterToolSearchTool:
        description: A tool with which any model looks up the tools that were left out of its prompt.
        <<: *tagged
        properties:
          type: {const: "openrouter:tool_search"}
          parameters: {$ref: "#/components/schemas/OpenRouterLookupOptions", description: The settings of the tool.}

      OpenRouterLookupOptions:
        description: The settings for looking up tools or models.
        type: object
        properties:
          max_results: *maxResults

      OpenRouterToolSearchCall:
        description: A search for tools that OpenRouter ran. Send it back unchanged.
        x-respgen-call: {tool: OpenRouterToolSearchTool}
        <<: *item
        properties:
          type: {const: "openrouter:tool_search"}
          <<: *hosted
          call_id: *callID
          turn_call_ids: {type: array, items: {type: string}, x-go-name: TurnCallIDs, description: The ids of all the calls made with this one.}
          arguments: *arguments
          query: &query {type: string, description: The query that the model wrote.}
          matches: {type: array, items: {$ref: "#/components/schemas/OpenRouterToolMatch"}, description: The tools that were found.}
          format: {type: string, description: "The form in which the model saw them, such as compact."}
          sources:
            description: The names of the tools that are related to the matches, by where they come from.
            type: object
            additionalProperties: {type: array, items: {type: string}}
          hint: {type: string, description: The advice that the model got when nothing matched.}
          catalog_index: {type: string, description: The list of hidden tools that the model saw.}
          catalog_index_note: {type: boolean, description: Whether the model was told that the list may grow.}
          catalog_changes: {type: string, description: The account of how the list has changed.}

      OpenRouterToolMatch:
        description: A tool that a search found.
        type: object
        properties:
          tool_id: {type: string, description: The id of the tool.}
          schema_digest: {type: string, description: The digest of its schema.}
          definition: {type: object, additionalProperties: true, description: The tool as the request gave it.}

      OpenRouterDeferredTools:
        description: The settings for keeping tools out of the prompt until the model looks them up.
        type: object
        required: [protocol, profile, search, validation]
        properties:
          protocol: {const: v1, description: The version of the scheme.}
          validation: {const: runtime, description: The place where arguments are checked.}
          profile: {type: string, description: "The tools to hide: portable for those marked to defer loading, or universal for all."}
          search: {$ref: "#/components/schemas/OpenRouterToolFinder", description: The way in which they are looked up.}
          scope: {type: string, description: "The reach of the universal profile: all or mcp."}
          interface: {type: string, description: "The way in which the model gets at hidden tools: wrappers or code_mode."}
          cascade_mode: {type: string, description: "The way in which a query reaches the caller's own search: keywords or native."}
          min_deferred_tools: {type: integer, description: The fewest tools that are worth hiding.}
          hint: {type: string, description: The text that introduces the hidden tools to the model.}
          announce_catalog_changes: {type: boolean, description: Whether the model is told when the tools change.}

      OpenRouterToolFinder:
        description: A way of looking up hidden tools.
        type: object
        required: [type]
        properties:
          type: {type: string, description: "The method: regex, bm25, or custom for a tool of the caller's."}
          max_results: *maxResults
          siblings: {type: boolean, description: Whether a result also names the tools from the same source.}
          miss_sources: {type: boolean, description: Whether a search that finds nothing names the sources.}
          spread: {type: boolean, description: Whether BM25's results are drawn from several sources.}
          tool_id: {type: string, description: The id of the caller's tool that searches.}
          result_key: {type: string, description: The member of that tool's result that lists the matches.}

      OpenRouterModelSearchTool:
        description: A tool with which any model searches OpenRouter's list of models.
        <<: *tagged
        properties:
          type: {const: "openrouter:experimental__search_models"}
          parameters: {$ref: "#/components/schemas/OpenRouterLookupOptions", description: The settings of the tool.}

      OpenRouterModelSearchCall:
        description: A search of OpenRouter's list of models.
        x-respgen-call: {tool: OpenRouterModelSearchTool}
        <<: *item
        properties:
          type: {const: "openrouter:experimental__search_models"}
          <<: *hosted
          arguments: *arguments
          query: *query

      OpenRouterMCPTool:
        description: The tools of an MCP server that OpenRouter calls for any model.
        type: object
        required: [type, parameters]
        properties:
          type: {const: "openrouter:mcp"}
          parameters: {$ref: "#/components/schemas/OpenRouterMCPServer", description: The server.}

      OpenRouterMCPServer:
        description: An MCP server, and the limits on its use.
        type: object
        required: [server_label]
        properties:
          server_label: {type: string, description: The name by which calls refer to the server.}
          server_url: {type: string, description: The address of the server.}
          server_description: {type: string, description: The text that tells the model what the server is for.}
          connector_id: {type: string, description: "The id of a ready-made connector, in place of an address."}
          connection_id: &connectionID {type: string, description: The id of a connection that the account has stored.}
          authorization: {type: string, description: The OAuth token for the server.}
          headers: {type: [object, "null"], additionalProperties: {type: string}, description: The HTTP headers to send to the server.}
          allowed_tools:
            description: The only tools that the model may call.
            anyOf: [{$ref: "#/components/schemas/MCPAllowedTools"}, {type: "null"}]
          require_approval:
            description: The rule for which calls wait for the caller's approval.
            anyOf: [{$ref: "#/components/schemas/MCPApproval"}, {type: "null"}]

      # Images

      OpenRouterImageTool:
        description: A tool with which any model has an image drawn.
        <<: *tagged
        properties:
          type: {const: "openrouter:image_generation"}
          parameters: {$ref: "#/components/schemas/OpenRouterImageOptions", description: The settings of the tool.}

      OpenRouterImageOptions:
        description: The settings for drawing images. Those that are particular to a model go in Extra.
        type: object
        properties:
          model: *model

      OpenRouterImageCall:
        description: An image that OpenRouter had drawn.
        x-respgen-call: {tool: [OpenRouterImageTool, ImageGenerationTool]}
        <<: *item
        properties:
          type: {const: "openrouter:image_generation"}
          <<: *hosted
          prompt: &imagePrompt {type: [string, "null"], description: The prompt that the model wrote for the image.}
          revisedPrompt: {type: string, description: The prompt as the image model rewrote it.}
          result: {type: [string, "null"], description: "The image, in base64 or as an address."}
          imageUrl: {type: string, description: The address of the image.}
          imageB64: {type: string, description: The image in base64.}

      # Time

      OpenRouterDatetimeTool:
        description: A tool that tells any model the date and time.
        <<: *tagged
        properties:
          type: {const: "openrouter:datetime"}
          parameters: {$ref: "#/components/schemas/OpenRouterDatetimeOptions", description: The settings of the tool.}

      OpenRouterDatetimeOptions:
        description: The settings for telling the time.
        type: object
        properties:
          timezone: &timezone {type: string, description: The IANA name of the time zone.}

      OpenRouterDatetimeCall:
        description: The date and time that the model was told.
        x-respgen-call: {tool: OpenRouterDatetimeTool}
        <<: *item
        properties:
          type: {const: "openrouter:datetime"}
          <<: *hosted
          datetime: {type: string, description: The date and time in ISO 8601.}
          timezone: *timezone

      OpenRouterToolChanges:
        description: A change to the tools, from its place in the conversation on.
        type: object
        properties:
          add: {type: array, items: {$ref: "#/components/schemas/OpenRouterAddedTool"}, description: The new tools.}

      OpenRouterAddedTool:
        description: A tool that joins a conversation.
        type: object
        required: [definition]
        properties:
          definition: {$ref: "#/components/schemas/Tool", description: The tool.}

      # Videos that stay with the caller

      OpenRouterVideoTool:
        description: A tool with which the model asks the caller for pieces of a video.
        type: object
        required: [type, execution]
        properties:
          type: {enum: ["openrouter:video_read", video_read], default: video_read}
          execution: &execution {const: client, description: The side that reads the video.}

      OpenRouterVideoReference:
        description: A mention of a video that the model may ask about with the video tool.
        type: object
        required: [type, execution, video_id]
        properties:
          type: {enum: ["openrouter:input_video_reference", input_video_reference], default: input_video_reference}
          execution: *execution
          video_id: &videoID {type: string, description: The caller's own id for the video.}
          prompt_cache_breakpoint: &breakpoint
            description: The mark that ends a prefix to cache.
            anyOf: [{$ref: "#/components/schemas/CacheBreakpoint"}, {type: "null"}]

      OpenRouterVideoInfoCall:
        description: A request of the model's for the length and size of a video.
        x-respgen-call: {tool: OpenRouterVideoTool, output: OpenRouterVideoInfoOutput, failure: {output: $text}}
        <<: &videoItem {x-respgen-verbatim: true, type: object, required: [type, call_id, execution]}
        properties:
          type: {enum: ["openrouter:video_metadata_call", video_metadata_call], default: video_metadata_call}
          <<: &videoCall
            id: *id
            call_id: *callID
            execution: *execution
          video_id: *videoID

      OpenRouterVideoInfoOutput:
        description: The caller's account of the length and size of a video.
        <<: *videoItem
        properties:
          type: {enum: ["openrouter:video_metadata_call_output", video_metadata_call_output], default: video_metadata_call_output}
          <<: *videoCall
          output:
            description: The account, or the reason that there is none.
            x-go-type-name: OpenRouterVideoInfoResult
            oneOf:
              - $ref: "#/components/schemas/OpenRouterVideoFailure"
              - $ref: "#/components/schemas/OpenRouterVideoInfo"

      OpenRouterVideoFailure:
        description: The reason that a video could not be read.
        type: string

      OpenRouterVideoInfo:
        description: The length and size of a video.
        type: object
        required: [duration_seconds, width, height, has_audio]
        properties:
          duration_seconds: {type: number, description: The length in seconds.}
          width: &width {type: number, description: The width in pixels.}
          height: &height {type: number, description: The height in pixels.}
          source_fps: {type: number, x-go-name: SourceFPS, description: The number of frames in a second.}
          has_audio: {type: boolean, description: Whether the video has sound.}

      OpenRouterVideoReadCall:
        description: A request of the model's for the frames or sound of a stretch of a video.
        x-respgen-call: {tool: OpenRouterVideoTool, output: OpenRouterVideoReadOutput, failure: {status: completed, output: $text}}
        <<: *videoItem
        properties:
          type: {enum: ["openrouter:video_read_call", video_read_call], default: video_read_call}
          <<: *videoCall
          status: *status
          video_id: *videoID
          start_seconds: &startSeconds {type: number, description: "The start of the stretch, in seconds."}
          end_seconds: {type: number, description: "The end of the stretch, in seconds."}
          modalities: {type: array, items: {type: string}, description: "The parts wanted: frames, audio or both."}
          frames:
            description: The way in which to take frames.
            anyOf: [{$ref: "#/components/schemas/OpenRouterFrameOptions"}, {type: "null"}]
          compression: {type: [number, "null"], description: A setting of the model's own. Send it back unchanged.}

      OpenRouterFrameOptions:
        description: A way of taking frames from a video.
        type: object
        properties:
          fps: &fps {type: number, x-go-name: FPS, description: The number of frames to take from each second.}
          crop:
            description: The area to cut out first.
            anyOf: [{$ref: "#/components/schemas/OpenRouterArea"}, {type: "null"}]
          size:
            description: The size to scale that to.
            anyOf: [{$ref: "#/components/schemas/OpenRouterArea"}, {type: "null"}]

      OpenRouterArea:
        description: A rectangle, or only its size.
        type: object
        required: [width, height]
        properties:
          x: {type: number, description: The left edge in pixels.}
          "y": {type: number, description: The top edge in pixels.}
          width: *width
          height: *height

      OpenRouterVideoReadOutput:
        description: The frames and sound that the caller took from a video.
        x-respgen-verbatim: true
        type: object
        required: [type, call_id, execution, status]
        properties:
          type: {enum: ["openrouter:video_read_call_output", video_read_call_output], default: video_read_call_output}
          <<: *videoCall
          status: {const: completed, description: How far the call has got.}
          output:
            description: The frames and sound, or the reason that there are none.
            x-go-type-name: OpenRouterVideoReadResult
            oneOf:
              - $ref: "#/components/schemas/OpenRouterVideoFailure"
              - $ref: "#/components/schemas/OpenRouterClip"

      OpenRouterClip:
        description: The frames and sound of a stretch of a video.
        type: object
        properties:
          frames: {type: array, items: {$ref: "#/components/schemas/OpenRouterFrame"}, description: The frames.}
          audio: {$ref: "#/components/schemas/OpenRouterSound", description: The sound.}
          prompt_cache_breakpoint: *breakpoint

      OpenRouterFrame:
        description: A frame of a video.
        type: object
        required: [image_url, timestamp_seconds]
        properties:
          image_url: {type: string, description: "The address of the picture, or a data URL."}
          timestamp_seconds: {type: number, description: "The time of the frame, in seconds."}

      OpenRouterSound:
        description: The sound of a stretch of a video.
        type: object
        required: [audio_url, start_seconds]
        properties:
          audio_url: &audioURL {type: string, description: "The address of the sound, or a data URL."}
          start_seconds: *startSeconds

      OpenRouterAudioFormat:
        description: The encoding of a recording.
        type: object
        required: [type]
        properties:
          type: {type: string, description: "The media type, such as audio/wav."}
          sample_rate: &sampleRate {type: integer, description: The number of samples in a second of raw sound.}

      # Other settings

      # vLLM's overlay has the same schema, so that the two share a type.
      StopSequences:
        description: The text at which a model stops writing, or a list of such texts.
        oneOf:
          - {type: string}
          - {type: array, items: {type: string}}

      OpenRouterStopRule:
        description: A condition on which OpenRouter stops running hosted tools. It needs the one member that its type reads.
        type: object
        required: [type]
        properties:
          type: {type: string, description: "The condition: step_count_is, has_tool_call, max_tokens_used, max_cost or finish_reason_is."}
          step_count: {type: integer, description: The number of rounds.}
          tool_name: {type: string, description: The tool whose call is the last.}
          max_tokens: {type: integer, description: The number of tokens used.}
          max_cost_in_dollars: {type: number, description: The amount spent.}
          reason: {type: string, description: The cause of a round's end.}

      OpenRouterCacheControl:
        description: A demand that a host which caches only on request, as Anthropic does, cache the prompt.
        type: object
        required: [type]
        properties:
          type: {const: ephemeral}
          ttl: {type: string, description: "How long the prompt stays cached: 5m or 1h."}

      OpenRouterTrace:
        description: The place of a request in a trace, for the account's observability services. Other labels go in Extra.
        type: object
        properties:
          trace_id: {type: string, description: The id of the trace.}
          trace_name: {type: string, description: The name of the trace.}
          parent_span_id: {type: string, description: The id of the span above this one.}
          span_name: {type: string, description: The name of the span.}
          generation_name: {type: string, description: The name of the model's run.}

      OpenRouterDebugOptions:
        description: The settings for seeing what OpenRouter sends on.
        type: object
        properties:
          echo_upstream_body: {type: boolean, description: Whether the stream shows the request that the host got.}

      OpenRouterDebugEvent:
        description: The event that shows OpenRouter's dealings with the host.
        type: object
        required: [type, sequence_number]
        properties:
          type: {enum: ["openrouter:response.debug", response.debug], default: response.debug}
          sequence_number: *sequenceNumber
          debug: {$ref: "#/components/schemas/OpenRouterDebug", description: The details.}

      OpenRouterDebug:
        description: A detail of OpenRouter's dealings with a host.
        type: object
        properties:
          echo_upstream_body: {type: object, additionalProperties: true, description: The request that the host got.}
          timings: {$ref: "#/components/schemas/OpenRouterTiming", description: The time of a step.}

      OpenRouterTiming:
        description: The time of one step in a request to a host.
        type: object
        properties:
          event: {type: string, description: "The step, such as first_token_received."}
          start_ms: {type: integer, description: "The time since the start, in milliseconds."}
          epoch_ms: {type: integer, format: int64, description: The time in Unix milliseconds.}

      OpenRouterContextCompaction:
        description: A mark of where a client compacted the conversation.
        x-respgen-verbatim: true
        <<: *tagged
        properties:
          type: {enum: ["openrouter:context_compaction", context_compaction], default: context_compaction}
          id: {type: [string, "null"], description: The id of the item.}
          encrypted_content: {type: [string, "null"], description: The summary in a form that only the host can read.}

      # xAI's overlay has the same schema, so that the two share a type.
      ResponseDoneEvent:
        description: The event with which some servers end a stream, whatever came of the response.
        x-respgen-verbatim: true
        type: object
        required: [type, response]
        properties:
          type: {const: response.done}
          sequence_number: {type: integer, description: The position of the event in its stream.}
          response: {$ref: "#/components/schemas/ResponseResource", description: The response as it ended.}

      # Costs and errors

      OpenRouterCostDetails:
        description: A breakdown of a response's price, in US dollars.
        type: object
        properties:
          upstream_inference_cost: {type: [number, "null"], description: The host's whole charge.}
          upstream_inference_input_cost: {type: [number, "null"], description: The host's charge for the tokens read.}
          upstream_inference_output_cost: {type: [number, "null"], description: The host's charge for the tokens written.}
          upstream_inference_request_cost: {type: [number, "null"], description: The host's charge for the request itself.}
          server_tool_cost: {type: [number, "null"], description: The charge for hosted tools.}

      OpenRouterToolUsage:
        description: A count of what OpenRouter's tools did.
        type: object
        properties:
          tool_calls_requested: {type: [integer, "null"], description: The number of calls that the model made.}
          tool_calls_executed: {type: [integer, "null"], description: The number of those that ran.}
          web_search_requests: {type: [integer, "null"], description: The number of searches.}
          web_fetch_requests: {type: [integer, "null"], description: The number of pages read.}

      OpenRouterDeferredUsage:
        description: The sum over all the model's runs for a request with hidden tools, where usage counts only the last.
        type: object
        properties:
          turns: {type: integer, description: The number of runs.}
          prompt_tokens: {type: integer, description: The number of tokens read.}
          completion_tokens: {type: integer, description: The number of tokens written.}
          total_tokens: {type: integer, description: The number of tokens read and written.}

      OpenRouterErrorDetails:
        description: The details that OpenRouter adds to a failure.
        type: object
        properties:
          provider_name: {type: [string, "null"], description: The name of the host that failed.}
          raw: {description: The host's own report.}
          alignment: &alignment {$ref: "#/components/schemas/OpenRouterAlignment", description: The findings of the alignment plugin.}

  # New variants

  - target: $.components.schemas.Tool.oneOf
    update:
      - $ref: "#/components/schemas/OpenRouterWebSearchTool"
      - $ref: "#/components/schemas/OpenRouterWebFetchTool"
      - $ref: "#/components/schemas/OpenRouterShellTool"
      - $ref: "#/components/schemas/OpenRouterBashTool"
      - $ref: "#/components/schemas/OpenRouterPatchTool"
      - $ref: "#/components/schemas/OpenRouterFilesTool"
      - $ref: "#/components/schemas/OpenRouterAdvisorTool"
      - $ref: "#/components/schemas/OpenRouterSubagentTool"
      - $ref: "#/components/schemas/OpenRouterFusionTool"
      - $ref: "#/components/schemas/OpenRouterToolSearchTool"
      - $ref: "#/components/schemas/OpenRouterModelSearchTool"
      - $ref: "#/components/schemas/OpenRouterMCPTool"
      - $ref: "#/components/schemas/OpenRouterImageTool"
      - $ref: "#/components/schemas/OpenRouterDatetimeTool"
      - $ref: "#/components/schemas/OpenRouterVideoTool"

  - target: $.components.schemas.Item.oneOf
    update:
      - $ref: "#/components/schemas/OpenRouterBlockedCall"
      - $ref: "#/components/schemas/OpenRouterWebSearchCall"
      - $ref: "#/components/schemas/OpenRouterWebFetchCall"
      - $ref: "#/components/schemas/OpenRouterBrowserCall"
      - $ref: "#/components/schemas/OpenRouterShellCall"
      - $ref: "#/components/schemas/OpenRouterBashCall"
      - $ref: "#/components/schemas/OpenRouterCodeCall"
      - $ref: "#/components/schemas/OpenRouterPatchCall"
      - $ref: "#/components/schemas/OpenRouterFilesCall"
      - $ref: "#/components/schemas/OpenRouterFileSearchCall"
      - $ref: "#/components/schemas/OpenRouterEditorCall"
      - $ref: "#/components/schemas/OpenRouterMemoryCall"
      - $ref: "#/components/schemas/OpenRouterAdvisorCall"
      - $ref: "#/components/schemas/OpenRouterSubagentCall"
      - $ref: "#/components/schemas/OpenRouterFusionCall"
      - $ref: "#/components/schemas/OpenRouterToolSearchCall"
      - $ref: "#/components/schemas/OpenRouterModelSearchCall"
      - $ref: "#/components/schemas/OpenRouterImageCall"
      - $ref: "#/components/schemas/OpenRouterDatetimeCall"
      - $ref: "#/components/schemas/OpenRouterVideoInfoCall"
      - $ref: "#/components/schemas/OpenRouterVideoInfoOutput"
      - $ref: "#/components/schemas/OpenRouterVideoReadCall"
      - $ref: "#/components/schemas/OpenRouterVideoReadOutput"
      - $ref: "#/components/schemas/OpenRouterContextCompaction"

  - target: $.components.schemas.Content.oneOf
    update:
      - $ref: "#/components/schemas/OpenRouterVideoReference"

  - target: $.components.schemas.CodeOutput.oneOf
    update:
      - $ref: "#/components/schemas/OpenRouterCodeFile"

  - target: $.components.schemas.Event.oneOf
    update:
      - $ref: "#/components/schemas/OpenRouterFusionInProgressEvent"
      - $ref: "#/components/schemas/OpenRouterPanelAddedEvent"
      - $ref: "#/components/schemas/OpenRouterPanelDeltaEvent"
      - $ref: "#/components/schemas/OpenRouterPanelReasoningDeltaEvent"
      - $ref: "#/components/schemas/OpenRouterPanelCompletedEvent"
      - $ref: "#/components/schemas/OpenRouterPanelFailedEvent"
      - $ref: "#/components/schemas/OpenRouterAnalysisInProgressEvent"
      - $ref: "#/components/schemas/OpenRouterAnalysisCompletedEvent"
      - $ref: "#/components/schemas/OpenRouterFusionCompletedEvent"
      - $ref: "#/components/schemas/OpenRouterDebugEvent"
      - $ref: "#/components/schemas/ResponseDoneEvent"

  # New members and values of existing schemas

  - target: $.components.schemas.CreateResponseBody.properties
    x-respgen-replace: true
    update:
      models: {type: array, items: {type: string}, description: "The models to try, in order, until one answers."}
      route: {type: [string, "null"], description: "The older way to say how those are tried: fallback or sort."}
      provider:
        description: The rules for picking a host.
        anyOf: [{$ref: "#/components/schemas/OpenRouterRouting"}, {type: "null"}]
      plugins: {type: array, items: {$ref: "#/components/schemas/OpenRouterPlugin"}, description: The stages to run around the model.}
      top_k: {type: [integer, "null"], description: How many of the likeliest tokens each token is drawn from.}
      stop:
        description: The text at which the model stops.
        anyOf: [{$ref: "#/components/schemas/StopSequences"}, {type: "null"}]
      stop_server_tools_when:
        description: The conditions of which any one ends the use of hosted tools.
        type: array
        items: {$ref: "#/components/schemas/OpenRouterStopRule"}
      deferred_tools: {$ref: "#/components/schemas/OpenRouterDeferredTools", description: The settings for hiding tools until they are needed.}
      modalities: {type: array, items: {type: string}, description: "The kinds of output wanted: text, image or both."}
      image_config: {type: object, additionalProperties: true, description: "The model's own settings for images, such as aspect_ratio."}
      cache_control: *cacheControl
      session_id: {type: [string, "null"], description: The caller's own key for the requests of one conversation.}
      trace: {$ref: "#/components/schemas/OpenRouterTrace", description: The place of the request in a trace.}
      debug: {$ref: "#/components/schemas/OpenRouterDebugOptions", description: The settings for seeing what the host gets.}

  - target: $.components.schemas.ResponseResource.properties
    x-respgen-replace: true
    update:
      output_text: {type: string, x-go-name: ServerOutputText, description: "The answer as the server joined it, which may be empty."}
      error_type: {type: string, description: "The class of the failure, the same for every host, such as provider_overloaded."}
      warnings: {type: array, items: {type: string}, description: The notes on settings that could not be honored.}
      openrouter_metadata:
        description: The account of how the request was routed.
        x-go-name: OpenRouterMetadata
        $ref: "#/components/schemas/OpenRouterMetadata"
      alignment: *alignment
      safeguard_results: {type: array, items: {$ref: "#/components/schemas/OpenRouterSafeguard"}, description: The findings of the safeguards.}

  - target: $.components.schemas.Usage.properties
    x-respgen-replace: true
    update:
      cost: {type: [number, "null"], description: The price of the response in US dollars.}
      cost_details:
        description: The breakdown of the price.
        anyOf: [{$ref: "#/components/schemas/OpenRouterCostDetails"}, {type: "null"}]
      is_byok: *ownKey
      server_tool_use_details:
        description: The count of what the hosted tools did.
        anyOf: [{$ref: "#/components/schemas/OpenRouterToolUsage"}, {type: "null"}]
      deferred_tools_details:
        description: The tokens of all the model's runs, where tools were hidden.
        anyOf: [{$ref: "#/components/schemas/OpenRouterDeferredUsage"}, {type: "null"}]

  - target: $.components.schemas.Error.properties
    x-respgen-replace: true
    update:
      metadata:
        description: The details that OpenRouter adds.
        anyOf: [{$ref: "#/components/schemas/OpenRouterErrorDetails"}, {type: "null"}]

  - target: $.components.schemas['Reasoning','ReasoningParam'].properties
    x-respgen-replace: true
    update:
      enabled: {type: [boolean, "null"], description: Whether the model reasons at all.}
      max_tokens: {type: [integer, "null"], description: "The most tokens to spend on reasoning, in place of an effort."}
      exclude: {type: [boolean, "null"], description: Whether the reasoning is left out of the response.}

  - target: $.components.schemas['ReasoningBody','ReasoningItemParam'].properties
    x-respgen-replace: true
    update:
      format: {type: [string, "null"], description: "The maker's format that the reasoning is in, such as anthropic-claude-v1."}
      signature: {type: [string, "null"], description: The maker's seal on the reasoning. Send it back unchanged.}

  - target: $.components.schemas['FunctionCall','FunctionCallItemParam'].properties
    x-respgen-replace: true
    update:
      subagent_id: {type: string, description: The call id of the subagent that made this call.}
      subagent_items: {type: array, items: {$ref: "#/components/schemas/Item"}, description: The subagent's work so far. Send it back unchanged.}

  - target: $.components.schemas['UrlCitationBody','UrlCitationParam'].properties
    x-respgen-replace: true
    update:
      content: {type: string, description: The text that the model read of the page.}
      uncited: {type: boolean, description: "Whether the page was found, but the answer does not cite it."}

  - target: $.components.schemas.InputVideoContent.properties
    x-respgen-replace: true
    update:
      fps: *fps
      start_offset: {type: string, description: "The time from which to watch, such as 10s."}
      end_offset: {type: string, description: The time up to which to watch.}
      processing: {type: string, description: "The way of watching: static for fixed frames, or agentic for those that the model picks."}

  - target: $.components.schemas.InputAudio.properties
    update:
      audio_url: *audioURL
      format: {$ref: "#/components/schemas/OpenRouterAudioFormat", description: The encoding of the sound at that address.}
  - target: $.components.schemas.InputAudio.required[?(@ == 'input_audio')]
    remove: true
  - target: $.components.schemas.AudioData.properties
    update:
      sample_rate: *sampleRate

  - target: $.components.schemas['WebSearchTool','WebSearchPreviewTool'].properties
    update:
      <<: *search
      allow_uncapped_native: *uncapped
  - target: $.components.schemas.WebSearchPreviewTool.properties
    update:
      filters:
        description: The limits on where to search.
        anyOf: [{$ref: "#/components/schemas/WebSearchFilters"}, {type: "null"}]
  - target: $.components.schemas.WebSearchFilters.properties
    update:
      excluded_domains: {type: [array, "null"], items: {type: string}, description: The domains to leave out.}

  - target: $.components.schemas.MCPTool.properties
    update:
      connection_id: *connectionID
  - target: $.components.schemas['MCPCall','MCPApprovalRequest']
    update:
      x-respgen-call: {tool: [OpenRouterMCPTool]}

  - target: $.components.schemas.ShellCall.properties
    update:
      arguments: *arguments
  - target: $.components.schemas.ShellCallOutput.properties
    update:
      container_id: *containerID
      files: *madeFiles
      error: *error
  - target: $.components.schemas.ContainerEnvironment.properties
    update:
      file_ids: {type: array, items: {type: string}, description: The ids of the uploaded files to put in the container.}
      network_policy: {$ref: "#/components/schemas/NetworkPolicy", description: The limits on the container's use of the network.}

  # With its own engine, OpenRouter runs a shell call itself, and a patch may come as OpenAI's.
  - target: $.components.schemas.ShellCall
    update:
      x-respgen-call: {tool: [OpenRouterShellTool]}
  - target: $.components.schemas.ApplyPatchCall
    update:
      x-respgen-call: {tool: [OpenRouterPatchTool]}

  - target: $.components.schemas.ImageGenerationCall.properties
    update:
      prompt: *imagePrompt

  - target: $.components.schemas.ConfigurationUpdate.properties
    update:
      tools: {$ref: "#/components/schemas/OpenRouterToolChanges", description: The change to the tools.}

  - target: $.components.schemas.ErrorStreamingEvent.properties
    x-respgen-replace: true
    update:
      code: {type: [string, "null"], description: "The name of the failure, where the event has no error object."}
      message: {type: string, description: "The account of the failure, where the event has no error object."}
      param: {type: [string, "null"], description: "The member at fault, where the event has no error object."}

  - target: $.components.schemas.IncludeEnum
    update:
      enum: [output.encrypted_content]
      x-enumDescriptions:
        output.encrypted_content: the state that OpenRouter needs to get hosted tools' work back.

  - target: $.components.schemas.ServiceTierEnum
    update:
      enum: [provisioned]
      x-enumDescriptions:
        provisioned: capacity that OpenRouter's host has reserved.

  - target: $.components.schemas.VerbosityEnum
    update:
      enum: [xhigh, max]
      x-enumDescriptions:
        xhigh: a still longer answer, on the models that offer it.
        max: the longest answer that a model offers.
