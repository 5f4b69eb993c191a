import { Start } from '$go/desktop/Shell';
import { showError } from '$lib/backend';
import { mount } from 'svelte';
import App from './shell/App.svelte';
import { keepPage } from './shell/keepPage';
import StartFailure from './shell/StartFailure.svelte';
import { applyTheme } from './shell/theme';
import './styles/base.css';

// A fault in the page is shown, since nobody reads its console.
addEventListener('error', ({ error }) => error && showError(error));
addEventListener('unhandledrejection', ({ reason }) => showError(reason));

keepPage();
applyTheme('system');
const target = document.getElementById('app')!;
void Start().then(({ failure }) => (failure ? mount(StartFailure, { target, props: { failure } }) : mount(App, { target })));
