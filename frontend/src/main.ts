import { Start } from '$go/desktop/Shell';
import { mount } from 'svelte';
import App from './shell/App.svelte';
import { keepPage } from './shell/keepPage';
import StartFailure from './shell/StartFailure.svelte';
import { applyTheme } from './shell/theme';
import './styles/base.css';

keepPage();
applyTheme('system');
const target = document.getElementById('app')!;
void Start().then(({ failure }) => (failure ? mount(StartFailure, { target, props: { failure } }) : mount(App, { target })));
