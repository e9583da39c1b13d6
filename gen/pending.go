package gen

import (
	"context"

	"github.com/armgen/armgen/internal/diag"
	"github.com/armgen/armgen/internal/model"
	"github.com/armgen/armgen/internal/pipeline"
)

func pendingRun(context.Context, pipeline.Request, func(*model.Service) diag.List) diag.List {
	return diag.List{{Severity: diag.Error, Message: "the pipeline is not connected yet"}}
}
