# An image of a few programs and the libraries they load, with busybox for a shell.
ARG BASE
FROM ${BASE} AS gathered
ARG PROGRAMS
COPY . /opt/
RUN sh /opt/gather.sh /image ${PROGRAMS}

FROM scratch
COPY --from=gathered /image /
ENV PATH=/usr/local/bin:/opt/bin:/usr/bin:/usr/sbin:/bin
# The sandbox image has no command of its own to run, so the default is to wait for TERM.
CMD ["/bin/sh", "-c", "trap exit TERM; while :; do sleep 86400 & wait; done"]
