# A kind node. The context is the folder node/, with Kubernetes' programs and image archives added.
ARG BASE
FROM ${BASE}
COPY root/ /
# Without the getty and the other units, systemd soon prints the line that kind waits for.
RUN mkdir -p /etc/kubernetes/manifests && chmod +x /kind/entrypoint \
  && systemctl --quiet enable containerd images kubelet \
  && systemctl --quiet mask console-getty etcd systemd-sysctl systemd-binfmt systemd-modules-load systemd-logind \
    apt-daily.timer apt-daily-upgrade.timer
ENV PATH=/usr/sbin:/usr/bin:/sbin:/bin
STOPSIGNAL SIGRTMIN+3
ENTRYPOINT ["/kind/entrypoint"]
