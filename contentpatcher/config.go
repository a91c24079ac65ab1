package contentpatcher

import (
	"strconv"
	"strings"

	"schedlint/contentpatcher/token"
	"schedlint/internal/format/source"
)

const configFile = "config.json"

// ConfigField is an option that the player sets, and the token of that name.
type ConfigField struct {
	Name string
	// Allowed is empty if any value is. Value is that of config.json, or else the default.
	Allowed, Default, Value   []string
	AllowBlank, AllowMultiple bool
	// Span is the field's name in ConfigSchema.
	Span source.Span
}

func (o *opener) readConfig(root record) (fatal *Problem) {
	for _, p := range root.pairs("ConfigSchema") {
		field, problem := o.readConfigField(p.key.TrimSpace(), readRecord(p.value, configFieldShape))
		if o.add(problem); problem == nil {
			o.Config = append(o.Config, field)
			*o.tokens[strings.ToLower(field.Name)] = packToken{name: field.Name, valid: true, config: true, values: field.Allowed}
		}
	}
	if _, exists := o.Find(configFile); !exists || len(o.Config) == 0 {
		return nil
	}
	settings, _, fatal := o.readShaped(configFile, textMap, PackUnreadable)
	if fatal != nil {
		return fatal
	}
	names := make([]string, len(o.Config))
	fields := make(map[string]*ConfigField, len(o.Config))
	for i, field := range o.Config {
		names[i], fields[strings.ToLower(field.Name)] = field.Name, &o.Config[i]
	}
	for _, setting := range collapse(settings) {
		if field := fields[strings.ToLower(setting.key.Value)]; field != nil {
			o.add(o.applySetting(field, textOf(setting.value)))
		} else {
			o.add(o.problem(ConfigUnknownKey, setting.key.Span(), "config.json sets %q, which is no option of this pack", setting.key.Value).
				suggest("remove it").suggestNearest(setting.key.Value, names))
		}
	}
	return nil
}

func (o *opener) readConfigField(name source.Text, r record) (ConfigField, *Problem) {
	f := ConfigField{
		Name: name.Value, Span: name.Span(),
		Allowed: token.Set(r.word("AllowValues")), Default: token.Set(r.word("Default")),
		AllowBlank: r.flag("AllowBlank"), AllowMultiple: r.flag("AllowMultiple"),
	}
	if o.Format.Before(1, 7) && len(f.Default) == 0 {
		f.Default = f.Allowed[:min(1, len(f.Allowed))]
	}
	f.Value = f.Default
	invalid := func(at source.Span, reason string, args ...any) *Problem {
		return o.problem(ConfigInvalidField, at, "the option %q is dropped: "+reason, append([]any{f.Name}, args...)...)
	}
	_, notNumber := strconv.Atoi(f.Name)
	switch {
	case f.Name == "" || notNumber == nil || strings.ContainsAny(f.Name, ":|"):
		return f, invalid(f.Span, "its name cannot be blank or a number, or hold : or |").suggest("rename it")
	case IsBuiltinToken(f.Name):
		return f, invalid(f.Span, "Content Patcher has a token of that name").suggest("rename it")
	case o.Format.Before(1, 7) && len(f.Allowed) == 0:
		return f, invalid(f.Span, "before Format 1.7.0 it needs AllowValues").suggest(`add AllowValues, or set "Format": "1.7.0"`)
	case len(f.Default) == 0 && !f.AllowBlank:
		return f, invalid(f.Span, "it has no Default").suggest(`add a Default, or "AllowBlank": true`)
	case len(f.Default) > 1 && !f.AllowMultiple:
		return f, invalid(r.text("Default").Span(), "it has several default values").suggest(`keep one, or add "AllowMultiple": true`)
	}
	if item, found := (domain{values: f.Allowed}).firstOutside(r.text("Default")); found {
		return f, invalid(item.Span(), "its default %q is not in AllowValues", item.Value).
			suggest("use one of %s", listOf(f.Allowed)).suggestNearest(item.Value, f.Allowed)
	}
	return f, nil
}

// applySetting takes the value even if it breaks the schema, as the game does.
func (o *opener) applySetting(f *ConfigField, text source.Text) *Problem {
	values := token.Set(text.Value)
	if len(values) > 0 || f.AllowBlank {
		f.Value = values
	}
	if item, found := (domain{values: f.Allowed}).firstOutside(text); found {
		return o.problem(ConfigValueNotAllowed, item.Span(), "%q is not a value that the option %q allows", item.Value, f.Name).
			suggest("use one of %s", listOf(f.Allowed)).suggestNearest(item.Value, f.Allowed)
	}
	if len(values) > 1 && !f.AllowMultiple {
		return o.problem(ConfigValueNotAllowed, text.Span(), "the option %q allows only one value", f.Name).suggest("keep one")
	}
	return nil
}
