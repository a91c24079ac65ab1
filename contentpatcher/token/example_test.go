package token_test

import (
	"fmt"

	"schedlint/contentpatcher/token"
)

func ExampleParse() {
	parts, _ := token.Parse("GOTO {{Random: rain, spring}}")
	random := parts[1].Token
	fmt.Printf("%q %s %q\n", parts[0].Literal, random.Name, random.Input[0].Literal)
	// Output: "GOTO " Random "rain, spring"
}

func ExampleCompute() {
	args, _ := token.SplitArgs("6, 9 |contains=8")
	values, _ := token.Compute("Range", args)
	result, _ := args.Apply(values)
	fmt.Println(values, result)
	// Output: [6 7 8 9] [true]
}

func ExampleQuery() {
	fmt.Println(token.Query("15 % 2 = 1 AND 'Fall' IN ('spring', 'fall')"))
	// Output: true <nil>
}
