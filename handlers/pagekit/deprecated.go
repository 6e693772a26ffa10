package pagekit

import "github.com/danielgtaylor/huma/v2"

// PortalFields are embedded beside a Portal, so that a program that names them on a group of pages keeps compiling.
type PortalFields struct {
	// Deprecated: These are neither set nor read. Use those of portal.Portal.
	BaseURL, DemoShopURL string
	// Deprecated: This is neither set nor read. Use that of portal.Portal.
	OpenAPI *huma.OpenAPI
}
