package schema

import (
	"math"
	"math/big"
	"slices"
	"strconv"
)

// The validator checks multipleOf by dividing floats, and so finds that 0.07 is no multiple
// of 0.01. A value with such a number is checked against a schema that excuses it by name.

// misjudged returns the numbers in a JSON value that are multiples of one of the steps,
// though the validator says otherwise. They are listed by their step.
func misjudged(value any, steps []float64) map[float64][]float64 {
	if len(steps) == 0 {
		return nil
	}
	numbers := appendNumbers(nil, value)
	slices.Sort(numbers)
	excused := map[float64][]float64{}
	for _, number := range slices.Compact(numbers) {
		for _, step := range steps {
			_, fraction := math.Modf(number / step)
			if fraction != 0 && new(big.Rat).Quo(decimal(number), decimal(step)).IsInt() {
				excused[step] = append(excused[step], number)
			}
		}
	}
	return excused
}

func appendNumbers(numbers []float64, value any) []float64 {
	if number, ok := value.(float64); ok {
		return append(numbers, number)
	}
	for _, part := range partsOf(value) {
		numbers = appendNumbers(numbers, part)
	}
	return numbers
}

// decimal returns the number that was written for a float.
func decimal(number float64) *big.Rat {
	exact, _ := new(big.Rat).SetString(strconv.FormatFloat(number, 'g', -1, 64))
	return exact
}
