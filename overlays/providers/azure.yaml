overlay: 1.0.0
info:
  title: Azure OpenAI's content filters
  version: v1
x-respgen-extends: openai
actions:
  - target: $
    update:
      x-respgen-providers:
        Azure:
          urlEnv: AZURE_OPENAI_ENDPOINT
          path: /openai/v1
          keyEnv: AZURE_OPENAI_API_KEY
          security: {type: apiKey, in: header, name: api-key}
          description: A request's model is the name of a deployment. For Microsoft Entra ID, add a token source.

  - target: $.components.schemas
    x-respgen-replace: true
    update:
      AzureContentFilter:
        description: The verdict of Azure's content filters on one stretch of the input or the output.
        type: object
        properties:
          blocked: {type: boolean, description: Whether the content was withheld.}
          source_type: {type: string, description: "The side that was checked, such as prompt or completion."}
          tool_call_id: {type: string, description: "The id of the call that was checked, if it was one."}
          content_filter_results: {$ref: "#/components/schemas/AzureFilterResults", description: The finding of each filter.}
          content_filter_offsets: {$ref: "#/components/schemas/AzureFilterOffsets", description: The stretch that was checked.}
          content_filter_raw:
            description: The classifiers' own output, whose form Azure does not publish.
            type: [array, "null"]
            items: {}

      AzureFilterOffsets:
        description: A stretch of text, counted in characters from the start of the prompt.
        type: object
        properties:
          start_offset: {type: integer, description: The place where the stretch starts.}
          end_offset: {type: integer, description: The place where the stretch ends.}
          check_offset: {type: integer, description: The place up to which all text has been checked.}

      AzureFilterResults:
        description: The findings of the filters that a deployment has turned on.
        type: object
        properties:
          hate: {$ref: "#/components/schemas/AzureHarm", description: The finding on attacks against groups of people.}
          sexual: {$ref: "#/components/schemas/AzureHarm", description: The finding on sexual content.}
          violence: {$ref: "#/components/schemas/AzureHarm", description: The finding on violence.}
          self_harm: {$ref: "#/components/schemas/AzureHarm", description: The finding on self-harm.}
          profanity: {$ref: "#/components/schemas/AzureDetection", description: The finding on swearing.}
          jailbreak: {$ref: "#/components/schemas/AzureDetection", description: The finding on a user's attempt to lift the model's rules.}
          indirect_attack: {$ref: "#/components/schemas/AzureDetection", description: The finding on instructions hidden in a document.}
          task_adherence: {$ref: "#/components/schemas/AzureDetection", description: The finding on tool calls that stray from the task.}
          protected_material_text: {$ref: "#/components/schemas/AzureDetection", description: The finding on copyrighted text.}
          protected_material_code: {$ref: "#/components/schemas/AzureCodeMatch", description: The finding on code from a public repository.}
          ungrounded_material: {$ref: "#/components/schemas/AzureGrounding", description: The finding on claims that the sources lack.}
          personally_identifiable_information: {$ref: "#/components/schemas/AzurePersonalData", description: The finding on personal data.}
          custom_blocklists:
            description: The finding of the deployment's own lists of terms.
            $ref: "#/components/schemas/AzureBlocklists"
          custom_topics: {$ref: "#/components/schemas/AzureCustomMatches", description: The finding on the deployment's own topics.}
          purview: {$ref: "#/components/schemas/AzurePurview", description: The finding of the organization's data policies.}
          error: {$ref: "#/components/schemas/AzureFilterError", description: The reason that a filter did not run.}

      AzureHarm:
        description: A filter's finding on a harm that comes in degrees.
        type: object
        properties:
          filtered: &filtered {type: boolean, description: Whether this finding caused content to be withheld.}
          severity: {$ref: "#/components/schemas/AzureSeverity", description: How grave the harm is.}

      AzureSeverity:
        description: How grave a harm is.
        type: string
        enum: [safe, low, medium, high]
        x-enumDescriptions:
          safe: no harm.
          low: a mild harm.
          medium: a clear harm.
          high: a grave harm.

      AzureDetection:
        description: A filter's finding on something that is either there or not.
        type: object
        properties: &detection
          filtered: *filtered
          detected: {type: boolean, description: Whether the filter found what it looks for.}

      AzureCodeMatch:
        description: A finding on code that matches a public repository's.
        type: object
        properties:
          <<: *detection
          citation: {$ref: "#/components/schemas/AzureCodeCitation", description: The origin of the code.}

      AzureCodeCitation:
        description: The origin of a piece of public code.
        type: object
        properties:
          URL: {type: string, description: The address of the repository.}
          license: {type: string, description: The name of its license.}

      AzureGrounding:
        description: A finding on claims that the sources do not support.
        type: object
        properties:
          <<: *detection
          details: {type: array, items: {$ref: "#/components/schemas/AzureTextSpan"}, description: The places of those claims.}

      AzureTextSpan:
        description: A stretch of the answer, counted in UTF-32 code points.
        type: object
        properties:
          completion_start_offset: {type: integer, description: The place where the stretch starts.}
          completion_end_offset: {type: integer, description: The first place after the stretch.}

      AzurePersonalData:
        description: A finding on data that identifies a person.
        type: object
        properties:
          <<: *detection
          redacted_text: {type: string, description: The text with that data masked.}
          sub_categories: {type: array, items: {$ref: "#/components/schemas/AzurePersonalDataKind"}, description: The finding on each kind.}

      AzurePersonalDataKind:
        description: A finding on one kind of personal data.
        type: object
        properties:
          <<: *detection
          sub_category: {type: string, description: "The kind, such as Email."}
          redacted: {type: boolean, description: Whether the data was masked.}

      AzureBlocklists:
        description: A finding on lists of terms, which some deployments give as the bare list of matches.
        oneOf:
          - $ref: "#/components/schemas/AzureCustomMatches"
          - {type: array, items: {$ref: "#/components/schemas/AzureCustomMatch"}}

      AzureCustomMatches:
        description: A finding on a deployment's own lists of terms, or on its topics.
        type: object
        properties:
          filtered: *filtered
          details: {type: array, items: {$ref: "#/components/schemas/AzureCustomMatch"}, description: The finding on each.}

      AzureCustomMatch:
        description: A finding on one list of terms, or on one topic.
        type: object
        properties:
          <<: *detection
          id: {type: string, description: The id of the list or topic.}

      AzurePurview:
        description: A finding of the data policies in Microsoft Purview.
        type: object
        properties:
          <<: *detection
          details: {type: object, additionalProperties: true, description: "The account of the check, or of why it failed."}

      AzureFilterError:
        description: The reason that a content filter did not run.
        type: object
        properties:
          code: {description: "The name or the number of the failure."}
          message: {type: string, description: "The account of the failure, for people."}

      AzureKeepAliveEvent:
        description: The event that keeps a connection open while the model is silent.
        type: object
        required: [type]
        properties:
          type: {enum: ["azure:keepalive", keepalive], default: keepalive}
          sequence_number: {type: integer, description: The position of the event in its stream.}

  - target: $.components.schemas.Event.oneOf
    update:
      - $ref: "#/components/schemas/AzureKeepAliveEvent"

  - target: $.components.schemas['ResponseResource','Error','ErrorPayload'].properties
    x-respgen-replace: true
    update:
      content_filters:
        description: The verdicts of the content filters.
        type: [array, "null"]
        items: {$ref: "#/components/schemas/AzureContentFilter"}
