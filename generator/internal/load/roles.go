package load

import "strings"

// A role is what a mapping is in an OpenAPI document. It tells a $ref from data that
// only looks like one, as in an example, and says where among the components its
// target belongs. The elements of a list have the role of the list.
type role string

// The roles that have a section of the components, by whose name they go.
const (
	schemaRole    role = "schemas"
	parameterRole role = "parameters"
	headerRole    role = "headers"
	bodyRole      role = "requestBodies"
	responseRole  role = "responses"
	securityRole  role = "securitySchemes"
)

// The other roles. What refers to one of these in another file is replaced by it.
const (
	documentRole   role = "document"
	componentsRole role = "components"
	pathRole       role = "path item"
	operationRole  role = "operation"
	mediaRole      role = "media type"
)

// mapOf, followed by a role, is the role of a mapping whose members all have that one.
const mapOf role = "map of "

var sections = []role{schemaRole, parameterRole, headerRole, bodyRole, responseRole, securityRole}

// memberRoles holds the members that the generator reads, by the role of their mapping.
var memberRoles = map[role]map[string]role{
	documentRole: {"paths": mapOf + pathRole, "components": componentsRole},
	componentsRole: {
		"schemas": mapOf + schemaRole, "parameters": mapOf + parameterRole, "headers": mapOf + headerRole,
		"requestBodies": mapOf + bodyRole, "responses": mapOf + responseRole, "securitySchemes": mapOf + securityRole,
		"pathItems": mapOf + pathRole, "mediaTypes": mapOf + mediaRole,
	},
	pathRole: {
		"get": operationRole, "put": operationRole, "post": operationRole, "delete": operationRole, "options": operationRole,
		"head": operationRole, "patch": operationRole, "trace": operationRole, "query": operationRole,
		"additionalOperations": mapOf + operationRole, "parameters": parameterRole,
	},
	operationRole: {"parameters": parameterRole, "requestBody": bodyRole, "responses": mapOf + responseRole},
	parameterRole: {"schema": schemaRole, "content": mapOf + mediaRole},
	headerRole:    {"schema": schemaRole, "content": mapOf + mediaRole},
	bodyRole:      {"content": mapOf + mediaRole},
	responseRole:  {"content": mapOf + mediaRole, "headers": mapOf + headerRole},
	mediaRole:     {"schema": schemaRole, "itemSchema": schemaRole},
	schemaRole: {
		"properties": mapOf + schemaRole, "additionalProperties": schemaRole, "items": schemaRole,
		"allOf": schemaRole, "anyOf": schemaRole, "oneOf": schemaRole, "contentSchema": schemaRole,
	},
}

// of returns the role of the member key, or "" if the generator does not read it.
func (r role) of(key string) role {
	if each, isMap := strings.CutPrefix(string(r), string(mapOf)); isMap {
		return role(each)
	}
	return memberRoles[r][key]
}
