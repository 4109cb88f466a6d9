PREFIX ?= /usr/local
ROOT = $(DESTDIR)$(PREFIX)
RELEASE = ptxdiff-$(VERSION)
MAINTAINER ?= $(shell id -un) <$(shell id -un)@localhost>

# Each is the file, a colon, and its place under the prefix.
INSTALLED_DATA = \
	packaging/ptxdiff.1:share/man/man1/ptxdiff.1 \
	packaging/completion.bash:share/bash-completion/completions/ptxdiff \
	docs/report.schema.json:share/ptxdiff/report.schema.json \
	CHANGELOG.md:share/doc/ptxdiff/CHANGELOG.md \
	LICENSE:share/doc/ptxdiff/copyright

.PHONY: install uninstall dist deb

install: $(PROGRAM)
	install -D -m 755 $(PROGRAM) "$(ROOT)/bin/ptxdiff"
	for file in $(INSTALLED_DATA); do install -D -m 644 $${file%:*} "$(ROOT)/$${file#*:}" || exit; done

uninstall:
	rm -f "$(ROOT)/bin/ptxdiff"
	for file in $(INSTALLED_DATA); do rm -f "$(ROOT)/$${file#*:}" || exit; done
	rmdir "$(ROOT)/share/ptxdiff" "$(ROOT)/share/doc/ptxdiff" 2>/dev/null || true

# The files that git tracks, and what flex and bison make of them. All get one date, so that make
# finds the generated ones up to date.
DIST = $(BUILD)/dist/$(RELEASE)
dist: $(addprefix $(GENERATED)/,$(GENERATED_SOURCES) $(GENERATED_HEADERS))
	rm -rf $(DIST)
	mkdir -p $(DIST)/generated/lexer $(DIST)/generated/parser
	git ls-files --error-unmatch -z . > $(DIST).files
	xargs -0 cp --parents -t $(DIST) < $(DIST).files
	for file in $(^:$(GENERATED)/%=%); do \
		sed '/^#line/{s|$(CURDIR)/||;s|"$(GENERATED)/|"generated/|;}' $(GENERATED)/$$file \
			> $(DIST)/generated/$$file || exit; done
	tar -czf $(BUILD)/$(RELEASE).tar.gz -C $(BUILD)/dist --sort=name --owner=0 --group=0 \
		--numeric-owner --mtime=@$$(git log -1 --format=%ct) $(RELEASE)

# Laid out as dpkg's tools expect: they read debian/control and fill debian/tmp.
DEB = $(BUILD)/deb/debian
deb: $(PROGRAM)
	rm -rf $(DEB)
	$(MAKE) install DESTDIR=$(abspath $(DEB))/tmp PREFIX=/usr
	strip $(DEB)/tmp/usr/bin/ptxdiff
	gzip -9n $(DEB)/tmp/usr/share/man/man1/ptxdiff.1
	install -d $(DEB)/tmp/DEBIAN
	sed 's|@MAINTAINER@|$(MAINTAINER)|' packaging/control > $(DEB)/control
	printf 'ptxdiff (%s) unstable; urgency=low\n\n  * Release.\n\n -- %s  %s\n' \
		$(VERSION) '$(MAINTAINER)' "$$(date -R)" > $(DEB)/changelog
	cd $(BUILD)/deb && dpkg-shlibdeps debian/tmp/usr/bin/ptxdiff && dpkg-gencontrol
	dpkg-deb --root-owner-group --build $(DEB)/tmp $(BUILD)
