package tf

// Provisioner is something to do once a resource is created, or before it is destroyed. It has
// exactly one of LocalExec, RemoteExec and File.
type Provisioner struct {
	LocalExec  *LocalExec
	RemoteExec *RemoteExec
	File       *File

	OnDestroy         bool
	ContinueOnFailure bool
	Connection        *Connection `tf:"connection"`
}

// LocalExec runs a command where Terraform runs.
type LocalExec struct {
	Command     Value[string]            `tf:"command,required"`
	WorkingDir  Value[string]            `tf:"working_dir"`
	Interpreter Value[[]string]          `tf:"interpreter"`
	Environment Value[map[string]string] `tf:"environment"`
	Quiet       Value[bool]              `tf:"quiet"`
}

// RemoteExec runs commands or scripts over a [Connection].
type RemoteExec struct {
	Inline  Value[[]string] `tf:"inline"`
	Script  Value[string]   `tf:"script"`
	Scripts Value[[]string] `tf:"scripts"`
}

// File copies a file, a folder or a text over a [Connection].
type File struct {
	Source      Value[string] `tf:"source"`
	Content     Value[string] `tf:"content"`
	Destination Value[string] `tf:"destination,required"`
}

// Connection says how provisioners reach a machine, by "ssh" or "winrm".
type Connection struct {
	Type       Value[string] `tf:"type"`
	Host       Value[string] `tf:"host,required"`
	Port       Value[int64]  `tf:"port"`
	User       Value[string] `tf:"user"`
	Password   Value[string] `tf:"password"`
	Timeout    Value[string] `tf:"timeout"`
	ScriptPath Value[string] `tf:"script_path"`

	PrivateKey     Value[string] `tf:"private_key"`
	Certificate    Value[string] `tf:"certificate"`
	Agent          Value[bool]   `tf:"agent"`
	AgentIdentity  Value[string] `tf:"agent_identity"`
	HostKey        Value[string] `tf:"host_key"`
	TargetPlatform Value[string] `tf:"target_platform"`

	HTTPS    Value[bool]   `tf:"https"`
	Insecure Value[bool]   `tf:"insecure"`
	UseNTLM  Value[bool]   `tf:"use_ntlm"`
	CACert   Value[string] `tf:"cacert"`

	BastionHost        Value[string] `tf:"bastion_host"`
	BastionHostKey     Value[string] `tf:"bastion_host_key"`
	BastionPort        Value[int64]  `tf:"bastion_port"`
	BastionUser        Value[string] `tf:"bastion_user"`
	BastionPassword    Value[string] `tf:"bastion_password"`
	BastionPrivateKey  Value[string] `tf:"bastion_private_key"`
	BastionCertificate Value[string] `tf:"bastion_certificate"`

	ProxyScheme       Value[string] `tf:"proxy_scheme"`
	ProxyHost         Value[string] `tf:"proxy_host"`
	ProxyPort         Value[int64]  `tf:"proxy_port"`
	ProxyUserName     Value[string] `tf:"proxy_user_name"`
	ProxyUserPassword Value[string] `tf:"proxy_user_password"`
}

func (s *Stack) provisioner(p Provisioner, at string) any {
	extra := map[string]any{}
	if p.OnDestroy {
		extra["when"] = "destroy"
	}
	if p.ContinueOnFailure {
		extra["on_failure"] = "continue"
	}
	common, block := s.body(p, at, extra), map[string]any{}
	if p.LocalExec != nil {
		block["local-exec"] = s.body(*p.LocalExec, at, common)
	}
	if p.RemoteExec != nil {
		block["remote-exec"] = s.body(*p.RemoteExec, at, common)
	}
	if p.File != nil {
		block["file"] = s.body(*p.File, at, common)
	}
	if len(block) != 1 {
		s.builder.report(at, "needs exactly one of LocalExec, RemoteExec and File")
	}
	return block
}
