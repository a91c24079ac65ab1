// Package walk holds the rules about routes, tiles and arrival times.
package walk
