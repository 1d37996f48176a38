import '@fontsource-variable/inter/wght.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/layout.css';
import './styles/content.css';
import { render } from 'preact';
import { App } from './app.js';

render(<App />, document.getElementById('app') ?? document.body);
