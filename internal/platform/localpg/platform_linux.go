package localpg

import "syscall"

const (
	installHint     = "install the postgresql package (sudo apt-get install postgresql)"
	clientHint      = "install the postgresql-client package (sudo apt-get install postgresql-client)"
	characterLocale = "C.UTF-8"
)

// endWithParent asks for a fast, clean shutdown when the starting thread ends.
func endWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGINT }
