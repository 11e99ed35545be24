package resolve

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	yaml "github.com/pb33f/go-yaml"

	"github.com/respgen/respgen/generator/diag"
	"github.com/respgen/respgen/generator/internal/load"
	"github.com/respgen/respgen/generator/internal/model"
)

// The keywords at a document's root that say how its client behaves.
const (
	keyClient    = "x-respgen-client"
	keyProviders = "x-respgen-providers"
)

var variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// client reads what all calls share. A known provider joins the document's own if
// the server is theirs.
func (r *resolver) client(server string, known []*model.Provider) model.Client {
	settings := load.Get(r.doc.Root, keyClient)
	r.checkKeys(settings, keyClient, "provider", "repeatable", "errorsInReplies", "endMarker")
	c := model.Client{
		Auth:            r.usualAuth(),
		KeyNames:        r.keyNames(),
		Providers:       r.providers(),
		Repeatable:      r.flag(settings, "repeatable"),
		ErrorsInReplies: r.flag(settings, "errorsInReplies"),
		EndMarker:       r.scalar(settings, "endMarker"),
	}
	for _, p := range known {
		if sameHost(p.URL, server) && providerCalled(c.Providers, p.Name) == nil {
			c.Providers = append(c.Providers, p)
		}
	}
	slices.SortFunc(c.Providers, func(a, b *model.Provider) int { return cmp.Compare(a.Name, b.Name) })

	if name := r.scalar(settings, "provider"); name != "" {
		if c.DefaultProvider = providerCalled(c.Providers, name); c.DefaultProvider == nil {
			r.diags.Errorf(r.doc.Pos(load.Get(settings, "provider")), "there is no provider %q; declare it in %s", name,
				keyProviders)
		}
	}
	// The provider whose server the client calls has the better claim.
	servesAPI := func(p *model.Provider) bool { return p != nil && sameHost(p.URL, server) }
	if i := slices.IndexFunc(c.Providers, servesAPI); i >= 0 && !servesAPI(c.DefaultProvider) {
		c.DefaultProvider = c.Providers[i]
	}
	return c
}

func providerCalled(providers []*model.Provider, name string) *model.Provider {
	if i := slices.IndexFunc(providers, func(p *model.Provider) bool { return p.Name == name }); i >= 0 {
		return providers[i]
	}
	return nil
}

func sameHost(a, b string) bool {
	first, second := httpURL(a), httpURL(b)
	return first != nil && second != nil && first.Scheme == second.Scheme && strings.EqualFold(first.Host, second.Host)
}

// httpURL parses a URL that a client can call, or returns nil.
func httpURL(text string) *url.URL {
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil
	}
	return u
}

func (r *resolver) providers() []*model.Provider {
	declared := load.Get(r.doc.Root, keyProviders)
	r.checkMapping(declared, keyProviders)
	var providers []*model.Provider
	for name, node := range members(declared) {
		if p := r.provider(name, node); p.Name != "" {
			providers = append(providers, p)
		}
	}
	return providers
}

func (r *resolver) provider(name, node *yaml.Node) *model.Provider {
	r.checkKeys(node, "a provider", "description", "url", "urlEnv", "path", "keyEnv", "headersEnv", "security")
	p := &model.Provider{
		Name: r.exportedName(name), Doc: r.scalar(node, "description"), Pos: r.doc.Pos(name),
		URL: r.scalar(node, "url"), Path: r.scalar(node, "path"),
		URLEnv: r.variable(load.Get(node, "urlEnv")), KeyEnv: r.variable(load.Get(node, "keyEnv")),
		HeadersEnv: map[string]string{},
	}
	if r.reserved["With"+p.Name] {
		r.diags.Errorf(p.Pos, "the client already has an option With%s; give the provider another name", p.Name)
	}
	if u := httpURL(p.URL); p.URL != "" && (u == nil || u.User != nil) {
		r.diags.Errorf(r.doc.Pos(load.Get(node, "url")),
			"this is not of the form http(s)://host/path; correct it, or leave url out if the provider has no fixed one")
	}
	headers := load.Get(node, "headersEnv")
	r.checkMapping(headers, "headersEnv")
	for header, variable := range members(headers) {
		if !httpToken.MatchString(header.Value) {
			r.diags.Errorf(r.doc.Pos(header), "%q is not the name of a header; use one such as X-Team", header.Value)
		}
		p.HeadersEnv[header.Value] = r.variable(variable)
	}
	if scheme := load.Get(node, "security"); scheme != nil {
		auth, ok := schemeAuth(r.follow(scheme))
		if p.Auth = &auth; !ok {
			r.diags.Errorf(r.doc.Pos(scheme), "the client cannot send a key in this way; write a security scheme such as "+
				"{type: apiKey, in: header, name: X-Api-Key}, or leave it out for the document's own")
		}
	}
	return p
}

// variable returns the name of an environment variable, or "" for no node.
func (r *resolver) variable(n *yaml.Node) string {
	if n == nil {
		return ""
	}
	if !variableName.MatchString(n.Value) {
		r.diags.Errorf(r.doc.Pos(n), "this is not the name of an environment variable; write one such as ACME_API_KEY, with no $")
	}
	return n.Value
}

// checkMapping reports a node that is there and is no mapping.
func (r *resolver) checkMapping(n *yaml.Node, what string) {
	if n != nil && n.Kind != yaml.MappingNode {
		r.diags.Errorf(r.doc.Pos(n), "%s is not a mapping; write it as {key: value}", what)
	}
}

// checkKeys is checkMapping that also reports each key that is not known.
func (r *resolver) checkKeys(n *yaml.Node, what string, known ...string) {
	r.checkMapping(n, what)
	for key := range members(n) {
		if !slices.Contains(known, key.Value) {
			r.diags.Errorf(r.doc.Pos(key), "unknown key %q; %s", key.Value,
				diag.Suggest(key.Value, known, what+" takes "+strings.Join(known, ", ")))
		}
	}
}

// scalar is text, but reports a list or a mapping.
func (r *resolver) scalar(n *yaml.Node, key string) string {
	if value := load.Get(n, key); value != nil && value.Kind != yaml.ScalarNode {
		r.diags.Errorf(r.doc.Pos(value), "%s is not a string; put its value in quotes", key)
	}
	return text(n, key)
}

// flag returns the boolean under key, and reports anything else.
func (r *resolver) flag(n *yaml.Node, key string) bool {
	value := load.Get(n, key)
	if value != nil && value.ShortTag() != "!!bool" {
		r.diags.Errorf(r.doc.Pos(value), "%s is not a boolean; write true or false, without quotes", key)
	}
	return isTrue(value)
}
