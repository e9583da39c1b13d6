// Package pulumi serves resource tables as a Pulumi resource provider.
package pulumi

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"os"
	"os/signal"
	"strings"

	pulumirpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/armgen/armgen/internal/runtime/mapping"
)

// Provider is a Pulumi package.
type Provider struct {
	// Name is the package's, and begins each of its tokens.
	Name, Version string
	// Schema is the text of the package's schema.json.
	Schema string
	Tables []*mapping.Resource
}

// Server returns the provider's gRPC service. It sends warnings to the log, which may be nil.
func (p Provider) Server(log pulumirpc.EngineClient) pulumirpc.ResourceProviderServer {
	return newServer(p, log)
}

// Serve runs the provider as a plugin, whose last argument is the address of Pulumi's engine. An
// interrupt cancels the steps under way, and it returns once they have reported their state.
func (p Provider) Serve() error {
	address := os.Args[len(os.Args)-1]
	if len(os.Args) == 1 || !strings.Contains(address, ":") {
		return errors.New("this is a plugin that Pulumi starts itself: put it on PATH, and run pulumi")
	}
	engine, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		return fmt.Errorf("connecting to Pulumi at %s: %w", address, err)
	}
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	_, port, err := net.SplitHostPort(listener.Addr().String())
	if err != nil {
		return err
	}
	service, server := newServer(p, pulumirpc.NewEngineClient(engine)), grpc.NewServer(grpc.MaxRecvMsgSize(math.MaxInt32))
	pulumirpc.RegisterResourceProviderServer(server, service)
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	context.AfterFunc(interrupted, func() {
		service.cancel()
		server.GracefulStop()
	})
	fmt.Println(port)
	return server.Serve(listener)
}
