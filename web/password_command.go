package web

type passwordLinkCommand struct{}
