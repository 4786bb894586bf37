// Package priority keeps long calculations from delaying the scan on a single core.
package priority
