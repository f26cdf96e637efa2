#!/bin/sh
# Usage: gather.sh ROOT PATH...
# Copies each path, and the libraries it loads, to the same place under ROOT.
set -eu
root=$1
shift
mkdir -p "$root/bin" "$root/usr/local/bin"
mkdir -m 1777 "$root/tmp"
cp /bin/busybox "$root/bin/"
for name in $(busybox --list); do [ "$name" = busybox ] || ln -s busybox "$root/bin/$name"; done

for path; do
  cp --parents --recursive --dereference "$path" "$root"
  find "$path" -type f,l -exec ldd {} + 2>/dev/null | grep -o '/[^ ]* (0x' | cut -d' ' -f1 | xargs -r realpath -s |
    sort -u | xargs -r cp --parents --dereference --target-directory "$root"
  case $path in
    # kubeadm names this path in kube-proxy's DaemonSet.
    */kube-proxy) ln -s "$path" "$root/usr/local/bin/" ;;
    # kubeadm passes the flags of the etcd that it was released with, and an older one exits on those it does not know.
    */etcd)
      cat >"$root/usr/local/bin/etcd" <<END
#!/bin/sh
known=\$($path --help 2>&1)
for flag; do
  shift
  case \$flag in --feature-gates=* | --*watch-progress-notify-interval=* | --experimental-*)
    echo "\$known" | grep -q -e "\${flag%%=*}" || continue ;;
  esac
  set -- "\$@" "\$flag"
done
exec $path "\$@"
END
      chmod +x "$root/usr/local/bin/etcd"
      ;;
    # Without it nft lists protocols by number, and kube-proxy does not know its own entries again.
    */nft) cp --parents /etc/protocols "$root" ;;
    */xtables-nft-multi)
      for name in iptables ip6tables; do
        for suffix in '' -save -restore; do ln -s "$path" "$root/usr/sbin/$name$suffix"; done
      done
      ;;
  esac
done

# conda-forge's Go programs look static to ldd, yet need the loader.
[ $# -eq 0 ] || ldd /bin/true | grep -o '/[^ ]*' | xargs cp --parents --dereference --target-directory "$root"
