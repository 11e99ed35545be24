package resolve

import (
	"regexp"
	"slices"
	"strings"

	yaml "github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
)

// httpToken matches the name of a header, a cookie or a method.
var httpToken = regexp.MustCompile("^[-!#$%&'*+.^_`|~0-9A-Za-z]+$")

var apiKeyPlaces = map[string]model.AuthKind{"header": model.AuthHeader, "query": model.AuthQuery, "cookie": model.AuthCookie}

// schemeAuth returns how a security scheme carries the key, if the client can do that.
func schemeAuth(scheme *yaml.Node) (model.Auth, bool) {
	switch text(scheme, "type") {
	case "apiKey":
		kind, known := apiKeyPlaces[text(scheme, "in")]
		name := text(scheme, "name")
		return model.Auth{Kind: kind, Name: name}, known && (httpToken.MatchString(name) || kind == model.AuthQuery && name != "")
	case "http":
		if strings.EqualFold(text(scheme, "scheme"), "basic") {
			return model.Auth{Kind: model.AuthBasic}, true
		}
		return model.Auth{}, strings.EqualFold(text(scheme, "scheme"), "bearer")
	case "oauth2", "openIdConnect":
		return model.Auth{}, true
	}
	return model.Auth{}, false
}

func (r *resolver) securitySchemes() *yaml.Node {
	return load.Get(load.Get(r.doc.Root, "components"), "securitySchemes")
}

// keyNames returns the headers and parameters that any scheme puts a key in.
func (r *resolver) keyNames() []string {
	var names []string
	for _, scheme := range members(r.securitySchemes()) {
		if auth, ok := schemeAuth(r.follow(scheme)); ok && auth.Name != "" {
			names = append(names, auth.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// usualAuth returns the way of the operations that state none. A document may
// declare a scheme and require it nowhere, and then its first one is meant.
func (r *resolver) usualAuth() model.Auth {
	if usable := r.requiredAuths(load.Get(r.doc.Root, "security")); len(usable) > 0 {
		return usable[0]
	}
	return r.firstAuth()
}

// firstAuth returns the way of the first scheme that the client can use, or else a bearer token.
func (r *resolver) firstAuth() model.Auth {
	for _, scheme := range members(r.securitySchemes()) {
		if auth, ok := schemeAuth(r.follow(scheme)); ok {
			return auth
		}
	}
	return model.Auth{}
}

// securesByOperation reports whether the document names schemes on its operations and
// none at its root. OpenAPI then means that the other operations are open. A document that
// names none anywhere, as GitHub's, has only left out what its server still wants.
func (r *resolver) securesByOperation(operations []*operation) bool {
	namesScheme := func(holder *yaml.Node) bool {
		return slices.ContainsFunc(r.elements(load.Get(holder, "security"), "security"), hasMembers)
	}
	return !namesScheme(r.doc.Root) && slices.ContainsFunc(operations, func(op *operation) bool {
		// An overlay that secures one operation says nothing of the others.
		return namesScheme(op.node) && !r.fromOverlay(load.Get(op.node, "security"))
	})
}

// operationAuth returns the way of an operation, or nil if the usual one will do.
func (r *resolver) operationAuth(operation *yaml.Node) *model.Auth {
	requirements := load.Get(operation, "security")
	if requirements == nil && (!r.silenceIsOpen || r.fromOverlay(operation)) {
		return nil
	}
	switch usable := r.requiredAuths(requirements); {
	case slices.Contains(usable, r.usualAuth()):
		return nil
	case len(usable) == 0:
		return &model.Auth{Kind: model.AuthNone}
	default:
		return &usable[0]
	}
}

// requiredAuths returns the ways that a list of requirements offers, best first: those
// that one key satisfies, and then those that need a second. It warns if even the
// best needs more than the client does.
func (r *resolver) requiredAuths(requirements *yaml.Node) []model.Auth {
	var (
		whole, partial []model.Auth
		unmet          []*yaml.Node // the names of the schemes that the first requirement leaves to the caller
	)
	for _, requirement := range r.elements(requirements, "security") {
		auth, rest := r.meet(requirement)
		switch {
		case auth != nil && rest == nil:
			whole = append(whole, *auth)
		case auth != nil:
			if partial = append(partial, *auth); len(partial) == 1 {
				unmet = rest
			}
		case unmet == nil:
			unmet = rest
		}
	}
	if whole != nil {
		return whole
	}
	for _, name := range unmet {
		r.diags.Warnf(r.doc.Pos(name), "WithAPIKey does not satisfy the security scheme %q; "+
			"do that with WithHeader, the query of WithBaseURL, or WithHTTPClient", name.Value)
	}
	return partial
}

// meet returns the first scheme of a requirement that the key can serve, or nil, and
// the names of the others.
func (r *resolver) meet(requirement *yaml.Node) (first *model.Auth, rest []*yaml.Node) {
	for name := range members(requirement) {
		scheme := load.Get(r.securitySchemes(), name.Value)
		auth, ok := schemeAuth(r.follow(scheme))
		if scheme == nil {
			auth, ok = r.firstAuth(), true
			r.diags.Warnf(r.doc.Pos(name), "there is no security scheme %q, so the key is sent "+
				"as for the first one, or else as a bearer token; define it in components.securitySchemes", name.Value)
		}
		if ok && first == nil {
			first = &auth
		} else {
			rest = append(rest, name)
		}
	}
	return first, rest
}
