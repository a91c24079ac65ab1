// Package browser tests the report page and the site in headless Chromium. Its tests share one browser, and skip without one.
package browser
