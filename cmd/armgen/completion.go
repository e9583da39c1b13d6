package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/armgen/armgen/gen"
)

// completeCommand is what the scripts call with the words up to the cursor. Where it prints
// nothing, the shell offers files.
const completeCommand = "__complete"

var completionScripts = map[string]string{
	"bash": `_armgen() { COMPREPLY=($(armgen __complete "${COMP_WORDS[@]:1:COMP_CWORD}")); }
complete -o default -F _armgen armgen
`,
	"zsh": `_armgen() { compadd -- $(armgen __complete "${(@)words[2,CURRENT]}") || _files }
compdef _armgen armgen
`,
	"fish": `complete -c armgen -a '(armgen __complete (commandline -opc)[2..] (commandline -ct | string collect -a))'
`,
}

func shells() []string { return slices.Sorted(maps.Keys(completionScripts)) }

func completionCommand() command {
	return command{
		name:    "completion",
		args:    strings.Join(shells(), "|"),
		summary: "print a script that completes commands and flags in a shell",
		examples: `
source <(armgen completion bash)
source <(armgen completion zsh)
armgen completion fish | source`,
		setup: func(*pflag.FlagSet) action {
			return func(_ context.Context, ui *console, args []string) error {
				if len(args) != 1 || completionScripts[args[0]] == "" {
					return usagef("name one of the shells %s", strings.Join(shells(), ", "))
				}
				_, err := fmt.Fprint(ui.out, completionScripts[args[0]])
				return err
			}
		},
	}
}

// complete returns the words that the last of words may become.
func complete(words []string) []string {
	if len(words) == 0 {
		return nil
	}
	before, typed := words[:len(words)-1], words[len(words)-1]
	return slices.DeleteFunc(candidates(before, typed), func(word string) bool { return !strings.HasPrefix(word, typed) })
}

func candidates(before []string, typed string) []string {
	if len(before) == 0 || before[0] == "help" {
		return commandNames()
	}
	c, known := findCommand(before[0])
	switch {
	case !known:
		return nil
	case strings.HasPrefix(typed, "-"):
		flags, _ := c.flags()
		return append(flagNames(flags), "--help")
	case c.name == "completion":
		return shells()
	case before[len(before)-1] == "--format":
		return formatNames()
	case before[len(before)-1] == "--to":
		return formNames()
	case before[len(before)-1] == "--target":
		var lists []string
		for _, target := range gen.Targets() {
			lists = append(lists, typed[:strings.LastIndex(typed, ",")+1]+target)
		}
		return lists
	}
	return nil
}
