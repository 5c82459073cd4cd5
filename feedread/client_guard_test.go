package feedread

import (
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// Nothing here dials: the addresses are only classified.
func TestIsPublic(t *testing.T) {
	for want, addresses := range map[bool]string{
		true: `1.2.3.4 100.128.0.1 172.32.0.1 223.255.255.255 2a00::1 ::ffff:1.2.3.4 64:ff9b::1.2.3.4 2002:102:304::1`,
		false: `0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 127.9.9.9 169.254.1.1 172.16.0.1 192.0.0.1 192.168.1.1
			198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::10.0.0.1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 fc00::1
			fd00::1 fe80::1 fe80::1%eth0 fec0::1 ff02::1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:7f00:1::1 2001::1
			2001:db8::1%eth0`,
	} {
		for a := range strings.FieldsSeq(addresses) {
			assert.Equal(t, want, isPublic(netip.MustParseAddr(a)), a)
		}
	}
}

func TestProxyOnlyWithoutGuard(t *testing.T) {
	for _, allow := range []bool{false, true} {
		c := &Client{AllowPrivate: allow}
		c.makeTransport()
		assert.Equal(t, allow, c.own.Proxy != nil)
	}
}
