import {
  atLeast,
  check,
  controllerManagerRestart,
  empty,
  Endpoints,
  EndpointSlice,
  eventually,
  Service,
  state,
  stays,
  timeouts,
} from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';

const judgement = 'another slice takes its place';

export default check(
  {
    id: 'network/mirrored-slice-restored-after-restart',
    rule: 'A slice that mirrors hand-written Endpoints is replaced when deleted, even after a controller manager restart.',
    reports: [kubernetesIssue(112143)],
    seconds: 30,
    kinds: [EndpointSlice],
    needs: [controllerManagerRestart],
    spare: 'control plane',
    knownBugs: [{ bug: 'kubernetes#112143', breaks: judgement }],
  },
  async ({ given, verify, create, all, watch, use, controls }) => {
    const control = controls.endpointSliceMirroringController;
    const slices = all(EndpointSlice);
    const mirror = { endpoints: [{ addresses: ['192.0.2.1'] }] };
    await create(Service, 'external');
    await create(Endpoints, 'external');
    const [mirrored] = await given('the Endpoints are mirrored', () => eventually(slices, [mirror]));
    const { name = '', uid, resourceVersion } = mirrored?.metadata ?? {};

    await given('the controller manager restarts', () => use(controllerManagerRestart).restart());
    await given('it is at work again', control);
    // It looks at each slice once more a second after it starts, which would replace one that went before that.
    await given('it leaves the slice as it is', () =>
      stays(slices, [{ metadata: { resourceVersion } }], { during: timeouts.event, control }),
    );
    await watch(EndpointSlice, name).delete();

    const others = all(
      EndpointSlice,
      state('not the deleted one', ({ metadata }: EndpointSlice) => metadata.uid !== uid),
    );
    await verify(judgement, () => eventually(others, atLeast<EndpointSlice>(1, mirror), { control }), {
      signature: () => slices.is(empty),
    });
  },
);
