package contentpatcher

import (
	"fmt"
	"strings"

	"schedlint/contentpatcher/token"
)

// DynamicToken is one item of DynamicTokens. Of the items with one name, the last whose conditions hold wins.
type DynamicToken struct {
	Name  string
	Value Template
	When  []Condition
}

// packToken is a config or dynamic token, as far as the pack has been read.
type packToken struct {
	name          string
	valid, config bool
	// values is the token's domain, unless some value is computed and so leaves it open.
	values []string
	open   bool
}

func (p *Pack) declareTokens(root record) {
	p.tokens = map[string]*packToken{}
	declare := func(name string) { p.tokens[strings.ToLower(name)] = &packToken{name: name} }
	for _, item := range root.records("DynamicTokens") {
		declare(item.word("Name"))
	}
	for _, field := range root.pairs("ConfigSchema") {
		declare(strings.TrimSpace(field.key.Value))
	}
}

// clash says why a name is not free for a dynamic token or an alias, or is empty.
func (p *Pack) clash(name string) string {
	if IsBuiltinToken(name) {
		return "Content Patcher has a token of that name"
	}
	if defined := p.tokens[strings.ToLower(name)]; defined != nil && defined.config {
		return "ConfigSchema has an option of that name"
	}
	return ""
}

func (o *opener) readDynamicTokens(root record) (fatal *Problem) {
	for _, item := range root.records("DynamicTokens") {
		name := item.word("Name")
		if problem := o.checkDynamicName(item, name); problem != nil {
			o.add(problem)
			continue
		}
		r := reader{pack: o.Pack}
		dynamic := DynamicToken{Name: name, When: r.conditions(item.pairs("When"))}
		dynamic.Value = r.template(item.text("Value"))
		if r.malformed != nil {
			r.malformed.Kind = PackUnreadable
			return r.malformed
		}
		if problem := r.rejection; problem != nil {
			kind := TokenInvalidDynamic
			if problem.Kind.Unverified() {
				kind = TokenUnverified
			}
			problem.Kind, problem.Message = kind, fmt.Sprintf("this value of the dynamic token %q is dropped: %s", name, problem.Message)
			o.add(problem)
			// The game may have kept the value, so conditions on the token cannot be judged.
			defined := o.tokens[strings.ToLower(name)]
			defined.open = defined.open || kind == TokenUnverified
			continue
		}
		o.DynamicTokens = append(o.DynamicTokens, dynamic)
		defined := o.tokens[strings.ToLower(name)]
		defined.valid, defined.open = true, defined.open || dynamic.Value.Parts != nil
		for _, value := range token.Set(dynamic.Value.Text.Value) {
			if len(defined.values) <= maxDomain && !containsFold(defined.values, value) {
				defined.values = append(defined.values, value)
			}
		}
	}
	return nil
}

func (o *opener) checkDynamicName(item record, name string) *Problem {
	if name == "" {
		return item.lacks(o.Mod, TokenInvalidDynamic, "a dynamic token", "Name", `"MyToken"`)
	}
	reason := o.clash(name)
	if strings.Contains(name, ":") {
		reason = "its name cannot hold a colon"
	}
	if reason == "" {
		return nil
	}
	return o.problem(TokenInvalidDynamic, item.text("Name").Span(), "the dynamic token %q is dropped: %s", name, reason).suggest("rename it")
}

func (o *opener) readAliases(root record) {
	pairs := root.pairs("AliasTokenNames")
	written := make(map[string]bool, len(pairs))
	for _, p := range pairs {
		written[strings.ToLower(strings.TrimSpace(p.key.Value))] = true
	}
	o.Aliases = make(map[string]string, len(pairs))
	for _, p := range pairs {
		alias, name := strings.TrimSpace(p.key.Value), strings.TrimSpace(textOf(p.value).Value)
		reason, suggestion := o.clash(alias), "rename it"
		switch {
		case alias == "" || name == "":
			reason, suggestion = "one side of it is blank", `write it like "Short": "Author.Mod/LongName"`
		case written[strings.ToLower(name)] && o.clash(name) == "":
			reason, suggestion = "it points at another alias", "point it at the real token"
		}
		if reason == "" {
			o.Aliases[strings.ToLower(alias)] = name
		} else {
			o.add(o.problem(TokenInvalidAlias, p.key.Span(), "the alias %q is dropped: %s", alias, reason).suggest("%s", suggestion))
		}
	}
}
