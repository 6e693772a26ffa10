package door

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humafiber"
	"github.com/gofiber/fiber/v2"

	"shelfmap/models"
)

type (
	fiberKey   struct{}
	failureKey struct{}
)

// NewAPI returns the huma API that every JSON route joins, so that one OpenAPI document describes them all.
// Errors are handed back to Fiber's error handler, which gives each door its own shape.
func NewAPI(app *fiber.App, version string) huma.API {
	config := huma.DefaultConfig("Shelfmap", version)
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", "", nil
	config.AllowAdditionalPropertiesByDefault = true
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"key": {Type: "http", Scheme: "bearer"}}
	config.Security = []map[string][]string{{"key": {}}}
	config.Formats = map[string]huma.Format{fiber.MIMEApplicationJSON: jsonFormat, "json": jsonFormat}
	config.Transformers = []huma.Transformer{keepDecodingFailure}
	return humafiber.NewWithGroup(app, apiRouter{app}, config)
}

// apiRouter wraps each of huma's handlers.
type apiRouter struct{ fiber.Router }

func (r apiRouter) Add(method, path string, handlers ...fiber.Handler) fiber.Router {
	return r.Router.Add(method, path, func(c *fiber.Ctx) error {
		// Scripts often leave the type out, and curl then calls the body a form.
		c.Request().Header.SetContentType(fiber.MIMEApplicationJSON)
		offerBodyAsStream(c)
		c.Locals(fiberKey{}, c)
		if err := handlers[0](c); err != nil {
			return err
		}
		failure, _ := c.Locals(failureKey{}).(error)
		return failure
	})
}

func keepDecodingFailure(ctx huma.Context, _ string, body any) (any, error) {
	if problem, ok := body.(*huma.ErrorModel); ok {
		humafiber.Unwrap(ctx).Locals(failureKey{}, decodingRefusal(problem))
	}
	return body, nil
}

var jsonFormat = huma.Format{Marshal: huma.DefaultJSONFormat.Marshal, Unmarshal: DecodeJSON}

// maxValues is more than the largest body holds in real links. Tiny values would take far more memory than their bytes.
const maxValues = 3_000_000

// DecodeJSON refuses a bad body in plain words that name the field.
func DecodeJSON(data []byte, into any) error {
	if bytes.Count(data, []byte(",")) > maxValues {
		return models.Invalid("body", "The request holds over 3 million values. Send it in parts.")
	}
	err := UnmarshalJSON(data, into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := cmp.Or(mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:], "body")
		return models.Invalid(field, "This cannot be a JSON %s.", mismatch.Value)
	} else if err != nil {
		return models.Invalid("body", "This is not valid JSON (%v).", err)
	}
	return nil
}

func decodingRefusal(problem *huma.ErrorModel) *models.Error {
	if len(problem.Errors) == 0 {
		return transportRefusal(problem.Status, problem.Detail)
	}
	first := problem.Errors[0]
	_, field, _ := strings.Cut(first.Location, ".")
	return models.Invalid(field, "%s", first.Message)
}

// Fiber returns the request behind an API handler's context, for its headers.
func Fiber(ctx context.Context) *fiber.Ctx { return ctx.Value(fiberKey{}).(*fiber.Ctx) }

// Group registers the routes of one door.
type Group struct {
	API    huma.API
	Prefix string
	// Failure is the type of the door's error answers.
	Failure reflect.Type
}

// Route describes one operation.
type Route struct {
	// Pattern is a method and a path, such as "GET /scraper/{id}".
	Pattern     string
	Tag         string
	Summary     string
	Description string
}

// Tagged returns a maker of routes under one heading.
func Tagged(tag string) func(pattern, summary string) Route {
	return func(pattern, summary string) Route { return Route{Pattern: pattern, Tag: tag, Summary: summary} }
}

// Handle registers a route whose handler returns the JSON body of a 200.
func Handle[In, Out any](group Group, route Route, handler func(context.Context, models.Actor, *In) (Out, error)) {
	type answer struct{ Body Out }
	register(group, group.operation(route), func(ctx context.Context, actor models.Actor, input *In) (*answer, error) {
		body, err := handler(ctx, actor, input)
		return &answer{body}, err
	})
}

// HandleFile registers a route whose handler sends a file of one of these media types, through Fiber.
func HandleFile[In any](group Group, route Route, mediaTypes []string, handler func(context.Context, models.Actor, *In) error) {
	operation, file := group.operation(route), &huma.Response{Description: "OK", Content: map[string]*huma.MediaType{}}
	for _, mediaType := range mediaTypes {
		file.Content[mediaType] = &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}
	}
	operation.Responses["200"] = file
	register(group, operation, func(ctx context.Context, actor models.Actor, input *In) (*struct{}, error) {
		return &struct{}{}, handler(ctx, actor, input)
	})
}

func register[In, Out any](group Group, operation huma.Operation, handler func(context.Context, models.Actor, *In) (*Out, error)) {
	huma.Register(group.API, operation, func(ctx context.Context, input *In) (*Out, error) {
		answer, err := handler(ctx, Actor(Fiber(ctx)), input)
		if err != nil {
			Fiber(ctx).Locals(failureKey{}, err)
			return nil, handedOver{}
		}
		return answer, nil
	})
}

// Describe documents a route that Fiber serves directly, such as one that streams its answer.
func Describe[In, Out any](group Group, route Route) {
	document, operation := group.API.OpenAPI(), group.operation(route)
	asJSON := func(t reflect.Type) map[string]*huma.MediaType {
		return map[string]*huma.MediaType{fiber.MIMEApplicationJSON: {Schema: document.Components.Schemas.Schema(t, true, "")}}
	}
	operation.RequestBody = &huma.RequestBody{Required: true, Content: asJSON(reflect.TypeFor[In]())}
	operation.Responses["200"] = &huma.Response{Description: "OK", Content: asJSON(reflect.TypeFor[Out]())}
	document.AddOperation(&operation)
}

func (g Group) operation(route Route) huma.Operation {
	method, path, _ := strings.Cut(route.Pattern, " ")
	failure := g.API.OpenAPI().Components.Schemas.Schema(g.Failure, true, "")
	return huma.Operation{
		OperationID: huma.GenerateOperationID(method, g.Prefix+path, struct{}{}),
		Method:      method, Path: g.Prefix + path, DefaultStatus: http.StatusOK,
		Tags: []string{route.Tag}, Summary: route.Summary, Description: route.Description,
		Responses: map[string]*huma.Response{"default": {
			Description: "Error", Content: map[string]*huma.MediaType{fiber.MIMEApplicationJSON: {Schema: failure}},
		}},
		// The server has bounded and read the body by now, and use cases validate it.
		MaxBodyBytes: -1, BodyReadTimeout: -1, SkipValidateBody: true,
	}
}

// handedOver stops huma from describing an error that Fiber will answer.
type handedOver struct{}

func (handedOver) Error() string  { return "handed over to the error handler" }
func (handedOver) GetStatus() int { return http.StatusInternalServerError }
