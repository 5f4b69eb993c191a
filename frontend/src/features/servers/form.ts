import type { service } from '$go/models';

/** The form that saves a server as it is, or an empty one. */
export function formFor(server?: service.ProviderView): service.ProviderForm {
  const { id = '', name = '', kind = 'openai', url = '', context = 0, extra_model: model = '' } = server?.provider ?? {};
  return { id, name, kind, url, context, model, key: '', keyFromEnvironment: false };
}
